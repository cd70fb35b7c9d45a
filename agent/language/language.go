// Package language tells which language a user writes in. A small model that reads an English prompt and an English
// page answers in English, unless it is told the language by name.
package language

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
)

const (
	// English needs no mention in a prompt.
	English = "English"

	wordsJudged = 40 // what follows is often pasted from a page
	fewWords    = 3
)

// known lists common words of goals. One that several languages share counts for each of them.
var known = []struct {
	tag, name string
	words     []string
}{
	{"en", English, strings.Fields(`the a an and or of to in on at for with from this that these it its is are was do does my me i you
		what which who how when where why please all no as then click select enter find open go page summarise summarize type submit`)},
	{"pt", "Portuguese", strings.Fields(`o a os as um uma e é ou de do da dos das no na nos nas em ao aos à para pra por com sem que se
		este esta isso isto esse essa deste desta nesta neste meu minha meus minhas me eu você não são está tem mais qual quais quanto
		quanta quantos quem como onde quando depois página resuma abra clique procure encontre preencha salve coloque adicione preço`)},
	{"fr", "French", strings.Fields(`le la les l un une et est ou où de du des d dans en au aux à sur pour par avec sans que qu qui se
		ce cet cette ces mon ma mes moi me je j tu vous ne pas sont plus quel quelle quels quelles quoi combien comment quand puis
		page résume ouvre clique cherche trouve remplis enregistre mets ajoute prix`)},
	{"es", "Spanish", strings.Fields(`el la los las un una y es o de del en al a para por con sin que qué se este esta esto ese esa mi
		mis me yo no son está tiene hay más cuál cuáles cuánto cuánta cuántos quién cómo dónde cuándo luego página resume abre haz busca
		encuentra rellena guarda pon añade precio`)},
	{"de", "German", strings.Fields(`der die das den dem ein eine einen und oder ist sind von zu zum zur im in auf für mit ohne diese
		dieser dieses mein meine meinen mir ich du nicht was welche wie wo wann dann bitte seite fasse öffne klicke suche finde`)},
	{"it", "Italian", strings.Fields(`il lo la i gli le l un una e è o di del della dei nel nella in al alla a per con senza che questo
		questa mio mia miei mi io non sono più qual quale quanto chi come dove quando poi pagina riassumi apri clicca cerca trova prezzo`)},
}

// notProse is what a goal may hold in any language: quotations and addresses.
var notProse = regexp.MustCompile(`"[^"]*"|“[^”]*”|«[^»]*»|(?m:^>.*$)|\S+[./@]\pL\S*`)

// Of names the language of the first of the texts that shows one, or returns "". Only if all are too short to show
// any does it go by the tag, such as pt-BR, of the user's browser.
func Of(tag string, texts ...string) string {
	for _, text := range texts {
		prose := words.Split(strings.ToLower(notProse.ReplaceAllString(text, " ")))
		if name := shownBy(prose[:min(len(prose), wordsJudged)]); name != "" {
			return name
		}
		if len(prose) >= fewWords || strings.ContainsFunc(strings.Join(prose, ""), notLatin) {
			return "" // perhaps a language that is not known here, which the model must not be talked out of
		}
	}
	base, _, _ := strings.Cut(tag, "-")
	for _, language := range known {
		if strings.EqualFold(base, language.tag) {
			return language.name
		}
	}
	return ""
}

func notLatin(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }

// shownBy wants two different words of one language, a quarter of all, and more than of any other. Naming the wrong
// language does more harm than naming none, so any doubt goes to English.
func shownBy(prose []string) string {
	slices.Sort(prose)
	prose = slices.Compact(prose)
	var name string
	var most int
	for _, language := range known {
		count := 0
		for _, word := range prose {
			if slices.Contains(language.words, word) {
				count++
			}
		}
		if count < 2 || count*4 < len(prose) {
			continue
		}
		if language.name == English {
			count = count * 3 / 2
		}
		if count > most {
			name, most = language.name, count
		} else if count == most {
			name = ""
		}
	}
	return name
}
