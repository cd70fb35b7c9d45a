package dates

import (
	"strings"
	"time"

	"github.com/go-playground/locales"
	"github.com/go-playground/locales/de"
	"github.com/go-playground/locales/en"
	"github.com/go-playground/locales/es"
	"github.com/go-playground/locales/fr"
	"github.com/go-playground/locales/it"
	"github.com/go-playground/locales/ja"
	"github.com/go-playground/locales/nl"
	"github.com/go-playground/locales/pt"
	"github.com/go-playground/locales/zh"

	"errand/internal/words"
)

// The names of months and weekdays are those of Unicode's CLDR.
var languages = map[string]locales.Translator{
	"de": de.New(), "en": en.New(), "es": es.New(), "fr": fr.New(), "it": it.New(),
	"ja": ja.New(), "nl": nl.New(), "pt": pt.New(), "zh": zh.New(),
}

var months, weekdays = names()

// names also takes the first three letters of a month, as in "Fév" and "Mär", unless two months share them.
func names() (map[string]time.Month, map[string]time.Weekday) {
	months := map[string]time.Month{}
	weekdays := map[string]time.Weekday{"tues": time.Tuesday, "thur": time.Thursday, "thurs": time.Thursday}
	key := func(name string) string {
		return strings.TrimSuffix(strings.TrimSuffix(words.Fold(name), "."), "-feira")
	}
	for _, language := range languages {
		for month := time.January; month <= time.December; month++ {
			wide := []rune(key(language.MonthWide(month)))
			months[string(wide)] = month
			months[string(wide[:min(3, len(wide))])] = month
			months[key(language.MonthAbbreviated(month))] = month
		}
		for day := time.Sunday; day <= time.Saturday; day++ {
			weekdays[key(language.WeekdayWide(day))] = day
			weekdays[key(language.WeekdayAbbreviated(day))] = day
		}
	}
	delete(months, "jui")
	return months, weekdays
}

type unit int

const (
	second unit = iota
	minute
	hour
	day
	week
	month
	year
)

// All words are folded: no capitals and no accents.
var (
	fillers = set("of the on at de del do em as a le um am den der uhr el la las il alle ore om op feira st nd rd th er o º °")
	ones    = set("a an one um uma un une uno una ein eine einem einer een")
	roughly = set("about around over almost cerca de environ etwa circa l la le el na no the")
	past    = set("ago last ha atras passado passada dernier derniere vor letzte letzten letzter letztes hace pasado pasada fa scorso scorsa geleden vorige 前")
	future  = set("in next em daqui proximo proxima dans prochain prochaine nachste nachsten nachster nachstes en dentro tra fra prossimo prossima 后 後")
	present = set("this este esta ce cette diese diesen dieser dieses questo questa deze")

	// periods need no count: "last month".
	periods = set("week month year semana mes ano semaine mois an annee woche monat jahr settimana mese anno maand jaar")

	units = table(map[unit]string{
		second: "s sec secs second seconds segundo segundos seconde secondes sekunde sekunden secondo secondi seconden 秒 秒钟",
		minute: "min mins minute minutes minuto minutos minuten minuti minuut 分 分钟",
		hour:   "h hr hrs hour hours hora horas heure heures stunde stunden ora ore uur 小时 時間",
		day:    "d day days dia dias jour jours tag tagen giorno giorni dag dagen 天 日",
		week:   "w week weeks semana semanas semaine semaines woche wochen settimana settimane weken 周 週間",
		month:  "mo month months mes meses mois monat monaten mese mesi maand maanden 个月 か月 ヶ月",
		year:   "yr year years ano anos an ans annee jahr jahren anno anni jaar 年",
	})
	namedDays = phrases(map[int]string{
		-2: "day before yesterday, anteontem, avant hier, vorgestern, anteayer, l altro ieri, eergisteren, 前天, 一昨日",
		-1: "yesterday, ontem, hier, gestern, ayer, ieri, gisteren, 昨天, 昨日",
		0:  "today, hoje, aujourd hui, heute, hoy, oggi, vandaag, 今天, 今日",
		1:  "tomorrow, amanha, demain, morgen, manana, domani, 明天, 明日",
		2:  "day after tomorrow, depois de amanha, apres demain, ubermorgen, pasado manana, dopodomani, overmorgen, 后天",
	})
	justNow = phrases(map[int]string{
		0: "now, just now, a few seconds ago, less than a minute ago, agora, agora mesmo, maintenant, a l instant, " +
			"jetzt, gerade eben, ahora, adesso, zojuist, 刚刚, たった今",
	})
)

func set(list string) map[string]bool { return table(map[bool]string{true: list}) }

func table[T comparable](lists map[T]string) map[string]T {
	meanings := map[string]T{}
	for meaning, list := range lists {
		for word := range strings.FieldsSeq(words.Fold(list)) {
			meanings[word] = meaning
		}
	}
	return meanings
}

func phrases(lists map[int]string) map[string]int {
	meanings := map[string]int{}
	for meaning, list := range lists {
		for phrase := range strings.SplitSeq(words.Fold(list), ", ") {
			meanings[phrase] = meaning
		}
	}
	return meanings
}
