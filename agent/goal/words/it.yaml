# en.yaml explains the keys.
name: [Italian]
letters: [àèéìòù]
common: [il, lo, la, i, gli, le, l, un, una, e, è, o, di, del, della, dei, nel, nella, in, al, alla, a, per, con, senza,
  che, questo, questa, mio, mia, miei, mi, io, non, sono, più, qual, quale, quanto, chi, come, dove, quando, poi,
  pagina, riassumi, apri, clicca, cerca, trova, prezzo]

acts_if_first: [apri, clicca, premi, seleziona, scegli, compila, cerca, invia, rispondi, aggiungi, prenota, scarica,
  salva, cancella, chiudi]
looks_if_first: [trova, leggi, confronta, riassumi, dimmi]

then: [poi, infine]

day: ['giorn[oi]']
week: ['settiman[ae]']
month: ['mes[ei]']
quarter: ['trimestr[ei]']
year: ['ann[oi]']
today: [oggi]
yesterday: [ieri]
before_yesterday: ['altro ?ieri', ieri l.altro]
tomorrow: [domani]
after_tomorrow: [dopodomani]
this_unit: ['quest([oa] |.){unit}', '{unit} corrente']
last_unit: ['{unit} (scors[oa]|precedente)', 'scors[oa] {unit}']
next_unit: ['prossim[oa] {unit}', '{unit} prossim[oa]']
units_ago: ['{n} {unit} fa']
units_ahead: ['[tf]ra {n} {unit}']
units_until_now: ['ultim[ie] {n} {unit}']
