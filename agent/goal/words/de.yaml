# en.yaml explains the keys.
name: [German]
letters: [äöüß]
common: [der, die, das, den, dem, ein, eine, einen, und, oder, ist, sind, von, zu, zum, zur, im, in, auf, für, mit,
  ohne, diese, dieser, dieses, mein, meine, meinen, mir, ich, du, nicht, was, welche, wie, wo, wann, dann, bitte, seite,
  fasse, öffne, klicke, suche, finde]

acts_if_first: [offne, klicke, drucke, wahle, fulle, gib, suche, sende, schicke, antworte, fuge, lege, kaufe, buche,
  bestelle, lade, speichere, erstelle, losche, schließe, storniere, archiviere, markiere]
looks_if_first: [geh, gehe, finde, lies, vergleiche, prufe, fasse, sag, sage]

then: [dann, danach, anschließend, zum schluss]
between_orders: [und, bitte]

before_site: [auf, bei, von, offne, geh zu]
between_sites: [und, oder]
no_site: [der, die, das, dem, den, dieser, diese]

day: ['tag(e|en|es)?']
week: ['wochen?']
month: ['monat(e|en|s)?']
quarter: ['quartal(e|en|s)?']
year: ['jahr(e|en|es)?']
counts: [einem, zwei, drei, vier, funf, sechs, sieben, acht, neun, zehn]
today: [heute, 'heutige[nmrs]?']
yesterday: [gestern, 'gestrige[nmrs]?']
before_yesterday: [vorgestern]
tomorrow: ['(fur|bis|auf|ab) morgen', 'morgige[nmrs]?']
after_tomorrow: [ubermorgen]
this_unit: ['(diese|aktuelle|laufende)[nmrs]? {unit}']
last_unit: ['(letzte|vorige|vergangene)[nmrs]? {unit}', 'vor{unit}']
next_unit: ['(nachste|kommende)[nmrs]? {unit}']
units_ago: ['vor {n} {unit}']
units_ahead: ['in {n} {unit}']
units_until_now: ['(letzten|vergangenen) {n} {unit}']

every: [alle, allen, jede, jeden, jedes, jeder]
above: [uber, '(mehr|großer|hoher) als']
at_least: [mindestens, ab]
below: [unter, '(weniger|kleiner) als']
at_most: [hochstens, 'bis( zu)?']
not: ['(noch )?nicht']
topmost: ['(erste|neueste)[nmrs]?']
leaves_out: [außer, ohne, aber, oder, 'kein\w*', einige, '(erste|letzte|neueste|alteste|andere)[nmrs]?']
filler: [der, die, das, den, dem, des, ein, eine, einen, und, von, vom, zu, zum, zur, im, in, an, auf, fur, mit, als, aus,
  ist, sind, meine, meinen, bitte, dann, nur, neue, neuen, zeile, zeilen, liste, tabelle, seite, mail, mails, e-mail,
  e-mails, nachricht, nachrichten, euro]
handles: [losche, erstelle, kopiere, markiere, lade, archiviere, speichere, trage, schließe, offne]
