package search

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// A change to what this file makes of a word needs a new indexFormat.

// plurals are the Portuguese and French ones that do not just add an s, which the English rules take off.
var plurals = [][2]string{
	{"coes", "cao"}, {"soes", "sao"}, {"ioes", "iao"}, {"rtoes", "rtao"}, {"agens", "agem"}, {"rdens", "rdem"},
	{"eis", "el"}, {"nais", "nal"}, {"tais", "tal"}, {"iais", "ial"}, {"mais", "mal"}, {"cais", "cal"},
	{"eaux", "eau"}, {"aux", "al"}, {"eux", "eu"}, {"oux", "ou"},
}

// irregular are the English forms that no suffix rule reaches. People ask "what did I buy" of a text that says "bought".
const irregular = `
	become:became begin:began,begun bend:bent bite:bitten blow:blew,blown break:broke,broken bring:brought build:built
	burn:burnt buy:bought catch:caught choose:chose,chosen come:came deal:dealt dig:dug draw:drew,drawn dream:dreamt
	drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found
	fly:flew,flown forget:forgot,forgotten forgive:forgave,forgiven freeze:froze,frozen get:got,gotten give:gave,given
	go:went,gone,goes grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held keep:kept know:knew,known lead:led
	learn:learnt leave:left lend:lent lose:lost make:made mean:meant meet:met pay:paid ride:rode,ridden ring:rang run:ran
	say:said see:saw,seen seek:sought sell:sold send:sent shake:shook,shaken shoot:shot show:shown sing:sang,sung
	sink:sank,sunk sit:sat sleep:slept speak:spoke,spoken spend:spent stand:stood steal:stole,stolen stick:stuck
	strike:struck swim:swam,swum take:took,taken teach:taught tear:tore,torn tell:told think:thought throw:threw,thrown
	understand:understood wake:woke,woken wear:wore,worn win:won withdraw:withdrew,withdrawn write:wrote,written
	child:children foot:feet man:men mouse:mice person:people tooth:teeth woman:women wife:wives knife:knives shelf:shelves`

var baseForms = sync.OnceValue(func() map[string]string {
	bases := map[string]string{}
	for entry := range strings.FieldsSeq(irregular) {
		base, forms, _ := strings.Cut(entry, ":")
		for form := range strings.SplitSeq(forms, ",") {
			bases[form] = base
		}
	}
	return bases
})

type stemmed struct{ word, stem string }

// Most of any text is the same few thousand words, and stemming is most of the time that splitting it takes.
var (
	recentStems [8192]atomic.Pointer[stemmed]
	stemSeed    = maphash.MakeSeed()
)

func stem(word string) string {
	slot := &recentStems[maphash.String(stemSeed, word)%uint64(len(recentStems))]
	known := slot.Load()
	if known == nil || known.word != word {
		word = strings.Clone(word) // or it would hold on to its whole text
		known = &stemmed{word, stemAnew(word)}
		slot.Store(known)
	}
	return known.stem
}

func stemAnew(word string) string {
	if base, found := baseForms()[word]; found {
		word = base
	}
	for _, plural := range plurals {
		if root, found := strings.CutSuffix(word, plural[0]); found && len(word) > 4 {
			word = root + plural[1]
			break
		}
	}
	stemmer := snowballstem.NewEnv(word)
	english.Stem(stemmer)
	return stemmer.Current()
}
