package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
)

const maxPreferences = 2000 // that a new one is compared with

// These match folded text, in English, Portuguese, French and Spanish.
var (
	negation = regexp.MustCompile(`\b(not|never|no longer|dont|hate|dislike|avoid|nao|nunca|odeio|detesto|pas|jamais|deteste|odio|no (me|quiero))\b|n['’]t\b|\bn(e |['’])\w+ plus\b|\bdeixei de\b|不|讨厌`)
	stopping = regexp.MustCompile(`\b(stop|quit|pare de|arretez? d|deja de)\w?\b`)
	choosing = regexp.MustCompile(`\b(prefer\w*|prefi[er]\w*|rather|favou?rit\w*|always|sempre|toujours|siempre)\b|更喜欢|偏好`)
	rejected = regexp.MustCompile(`(\bover\b|\binstead of\b|\brather than\b|, not\b|\bem vez d\w+|\bao inves d\w+|\bplutot qu|\bau lieu d|\ben (vez|lugar) de\b)(.*)`)
	renewed  = regexp.MustCompile(`\b(now|new|current|agora|nov[oa]|atual|maintenant|desormais|nouve(au|l|lle)|actuel(le)?|ahora|nuev[oa])\b`)
	// A slot holds one value at a time.
	//nolint:misspell // French
	slot = regexp.MustCompile(`^(?:[oa] )?(?:my|our|meu|minha|mon|ma|mi) (.*\b(?:favou?rit\w*|prefer\w*|default|usual|name|address|size|e-?mail|phone|number|` +
		`budget|city|language|currency|zone|airport|birthday|nome|endereco|tamanho|telefone|cidade|idioma|nom|adresse|taille|pointure|ville|langue|` +
		`nombre|direccion|talla|ciudad)\b.*?|(?:nome|endereco|tamanho|nom|adresse|taille|pointure|talla)\b.*?) (?:is|e|est|es) ` +
		`|^(?:i |eu |je |j['’])?(?:now |agora )?(live|work at|work for|call me|moro|trabalho n|me chame|habite|travaille chez|appelle-moi|vivo)`)
)

// stance words say how someone feels, not about what.
var stance = Terms(`prefer preferred preference like love hate dislike want need always never rather now longer anymore actually deixei really instead
	use usually avoid favourite favorite user please prefiro prefere gosto adoro odeio detesto quero sempre nunca agora vez préfère aime adore
	déteste veux toujours jamais maintenant désormais plutôt plus prefiero gusta odio quiero siempre ahora`)

// alternatives exclude each other, whatever else is said about them.
var alternatives = func(groups ...string) (sets [][]string) {
	for _, group := range groups {
		sets = append(sets, Terms(group))
	}
	return sets
}(
	"window aisle middle janela corredor hublot fenêtre couloir ventanilla pasillo",
	"dark light escuro claro sombre clair oscuro",
	"metric imperial métrico métrique", "celsius fahrenheit", "kilometres kilometers km miles milhas quilômetros",
	"euros eur dollars usd pounds gbp reais brl dólares yen", "economy business premium econômica executiva",
	"short brief concise long detailed curtas longas detalhadas courtes longues détaillées", "formal informal casual",
	"english portuguese french spanish chinese german inglês português francês espanhol anglais portugais français espagnol español",
)

// Topic returns the terms that say what a preference is about.
func Topic(preference string) []string {
	return without(Terms(preference), stance)
}

// Negates reports whether a statement has just one "not" more than a preference. "I no longer eat meat" does not take
// back "I don't eat meat".
func Negates(statement, preference string) bool {
	nots := func(text string) int { return len(negation.FindAllString(words.Fold(text), -1)) }
	return nots(statement) == nots(preference)+1
}

// Opposes reports whether a sentence speaks of just what a preference is about, and only one of the two is negative:
// "I eat meat again" after "I don't eat meat", or "Stop tagging my notes" after "Tag my notes".
func Opposes(sentence, preference string) bool {
	sentence = words.Fold(sentence)
	about := Topic(renewed.ReplaceAllString(words.Fold(preference), ""))
	said := Topic(renewed.ReplaceAllString(stopping.ReplaceAllString(sentence, ""), ""))
	negative := negation.MatchString(sentence) || stopping.MatchString(sentence)
	same := len(about) > 0 && len(without(about, said))+len(without(said, about)) == 0
	return same && negative != negation.MatchString(words.Fold(preference))
}

func without(terms, others []string) []string {
	return slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return slices.Contains(others, term) })
}

// supersedes reports whether a newer preference restates or contradicts an older one. It goes by the words, so it
// misses an opposite that shares none.
func supersedes(newer, older string) bool {
	if a, b := slotOf(newer), slotOf(older); a != "" || b != "" {
		return a == b
	}
	is, was := Topic(newer), Topic(older)
	newer, older = words.Fold(newer), words.Fold(older)
	added, dropped := without(is, was), without(was, is)
	if len(is) == 0 || len(was) == 0 {
		return false
	}
	if len(added)+len(dropped) == 0 {
		return true
	}
	if instead := rejected.FindStringSubmatch(newer); instead != nil && !negation.MatchString(older) {
		chosen := Topic(rejected.ReplaceAllString(older, ""))
		if len(dropped) == 0 && len(without(chosen, Terms(instead[len(instead)-1]))) < len(chosen) {
			return true
		}
	}
	if negation.MatchString(newer) || negation.MatchString(older) || len(added) == 0 || len(dropped) != 1 {
		return false // two dislikes stand side by side
	}
	for _, set := range alternatives {
		if slices.Contains(set, dropped[0]) && len(without(added, set)) < len(added) && (len(was) > 1 || len(added) == 1) {
			return true
		}
	}
	figures := unicode.IsDigit(rune(added[0][0])) && unicode.IsDigit(rune(dropped[0][0]))
	return len(added) == 1 && len(is) > 1 && (figures || choosing.MatchString(newer) && choosing.MatchString(older) && sameThing(is, was))
}

// sameThing tells "green tea" and "black tea", which differ in kind, from "cheap flights" and "cheap hotels".
func sameThing(a, b []string) bool {
	return a[len(a)-1] == b[len(b)-1]
}

func slotOf(preference string) string {
	match := slot.FindStringSubmatch(words.Fold(preference))
	if match == nil {
		return ""
	}
	name := renewed.ReplaceAllString(match[1]+match[2], "")
	return Wording(strings.NewReplacer("favourite", "favorite", "colour", "color").Replace(name))
}

// Names reports whether a text is just the name of what a preference gives a value for, as "my address" is for
// "my address is 5 Elm Street".
func Names(text, preference string) bool {
	name := slotOf(preference)
	return name != "" && name == slotOf(text+" is ")
}

// MayReplace reports whether two preferences may give a value for the same thing, which one of them names more closely:
// "my address" after "my delivery address". Only the user can tell. The closer name coming second is an addition,
// unless it speaks of a change.
func MayReplace(newer, older string) bool {
	is, was := strings.Fields(slotOf(newer)), strings.Fields(slotOf(older))
	if len(is) == 0 || len(was) == 0 || strings.Contains(newer, "@") != strings.Contains(older, "@") {
		return false
	}
	return len(without(is, was)) == 0 || len(without(was, is)) == 0 && renewed.MatchString(words.Fold(newer))
}
