# en.yaml explains the keys.
name: [Spanish]
letters: [áéíñóúüºª]
common: [el, la, los, las, un, una, y, es, o, de, del, en, al, a, para, por, con, sin, que, qué, se, este, esta, esto,
  ese, esa, mi, mis, me, yo, no, son, está, tiene, hay, más, cuál, cuáles, cuánto, cuánta, cuántos, quién, cómo, dónde,
  cuándo, luego, página, resume, abre, haz, busca, encuentra, rellena, guarda, pon, añade, precio]

acts_if_first: [haz, pulsa, selecciona, elige, rellena, escribe, busca, envia, responde, anade, agrega, pon, compra,
  reserva, descarga, guarda, crea, borra, elimina, cierra, cancela, archiva, marca]
looks_if_first: [encuentra, lee, compara, comprueba, dime]

then: [luego, despues, por ultimo]
between_orders: [y]
before_order: ['(puedes|podrias)', '(quiero|necesito)']

login: [contrasena]

before_site: [en, abre, visita, ve a]
between_sites: [y, o]
no_site: [el, los, las, mi]

remember: ['recuerda( que |: )']
remind: ['no olvides( que |: )']
about_me: [yo, mi, mis]
preference: ['(yo )?(prefiero|odio|(no )?me gustan?|vivo en) ', de ahora en adelante]
kept: [Lo recordaré.]
secret: ['Eso contiene un secreto, así que no lo he guardado en la memoria.']

and: [y]

pointing: ['\besto\b']

about_replies: ['respuestas?']

day: ['dias?']
week: ['semanas?']
month: ['mes(es)?']
quarter: ['trimestres?']
year: ['anos?']
counts: [un, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez]
today: [hoy]
yesterday: [ayer]
before_yesterday: [anteayer, antes de ayer]
tomorrow: ['(para|de|es) manana']
after_tomorrow: [pasado manana]
this_unit: ['est[ea] {unit}', '{unit} actual']
last_unit: ['{unit} (pasad[oa]|anterior)', 'pasad[oa] {unit}']
next_unit: ['proxim[oa] {unit}', '{unit} que viene']
units_ago: ['hace {n} {unit}']
units_ahead: ['(en|dentro de) {n} {unit}']
units_until_now: ['ultim[oa]s {n} {unit}']

every: [todos, todas, cada]
above: [mas de, por encima de, 'mayor(es)? (que|de|a)', 'superior(es)? a']
at_least: [al menos, como minimo]
below: [menos de, por debajo de, 'menor(es)? (que|de|a)', 'inferior(es)? a']
at_most: [como maximo, hasta]
not: ['no', sin]
topmost: ['primer[oa]?', mas reciente]
leaves_out: [excepto, salvo, menos, pero, o, 'algun\w*', 'primer\w*', 'ultim\w+', 'mas \w+', 'otr[oa]s', 'est[oa]s']
filler: [el, la, los, las, un, una, y, de, del, en, al, a, para, por, favor, con, como, que, es, son, su, sus, mi, mis,
  luego, solo, nuevo, nueva, nuevos, nuevas, fila, filas, lista, tabla, pagina, correo, correos, mensaje, mensajes, euros]
handles: [borra, elimina, crea, copia, anade, marca, descarga, archiva, guarda, anota, cierra, abre]
