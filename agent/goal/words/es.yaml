# en.yaml explains the keys.
name: [Spanish]
common: [el, la, los, las, un, una, y, es, o, de, del, en, al, a, para, por, con, sin, que, qué, se, este, esta, esto,
  ese, esa, mi, mis, me, yo, no, son, está, tiene, hay, más, cuál, cuáles, cuánto, cuánta, cuántos, quién, cómo, dónde,
  cuándo, luego, página, resume, abre, haz, busca, encuentra, rellena, guarda, pon, añade, precio]

login: [contrasena]

before_site: [en, abre, visita, ve a]
between_sites: [y, o]
no_site: [el, los, las, mi]

remember: ['(recuerda|no olvides)( que |: )']
preference: ['(yo )?(prefiero|odio|(no )?me gustan?|vivo en) ', de ahora en adelante]
kept: [Lo recordaré.]
secret: ['Eso contiene un secreto, así que no lo he guardado en la memoria.']

and: [y]

pointing: ['\besto\b']

about_replies: ['respuestas?']
