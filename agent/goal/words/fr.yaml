# en.yaml explains the keys.
name: [French]
common: [le, la, les, l, un, une, et, est, ou, où, de, du, des, d, dans, en, au, aux, à, sur, pour, par, avec, sans,
  que, qu, qui, se, ce, cet, cette, ces, mon, ma, mes, moi, me, je, j, tu, vous, ne, pas, sont, plus, quel, quelle,
  quels, quelles, quoi, combien, comment, quand, puis, page, résume, ouvre, clique, cherche, trouve, remplis,
  enregistre, mets, ajoute, prix]

acts: [ouvre, clique, remplis, cherche, envoie, reponds, ajoute, achete, telecharge]
acts_if_first: [ouvrez, cliquez, appuie, appuyez, selectionne, selectionnez, choisis, choisissez, coche, cochez, saisis,
  saisissez, tape, tapez, remplissez, ferme, fermez, cherchez, recherche, envoyez, ajoutez, achetez, reservez,
  enregistre, cree, supprime, accepte, acceptez, refuse, refusez, confirmez, annule, annulez, archivez, trie, triez,
  decoche, decochez, deplace, deplacez, renomme, renommez, partage, partagez, transfere, transferez]
looks: [trouve]
looks_if_first: [allez, visite, trouvez, lis, lisez, comparez, verifie, verifiez, resume, resumez, dis, ecris, ecrivez]

then: [puis, ensuite, apres cela, enfin]
between_orders: [et]
order_for_words: ['confirmez? (que|si)', 'cree (me )?une? (\w+ )?(resume|liste|table)']
tick: [coche, selectionne, choisis]
negation: ['\b(pas|sauf|sans|mais)\b']
before_quote: [saisis, saisissez, tape, tapez, disant]

question: ['quel(le)?s?', combien]
weak_question: [qui, quand, pourquoi, qu.est, est-ce, que]
wants_words: [resum, dis-moi, tradu]
summary: ['\bresume\w*', '\bde quoi parle\b']
before_verb: [et, puis]
about_controls: [comment, bouton, lien, champ]
part_of_list: ['premieres? pages?', 'page \d+', '(seulement|uniquement) cette page', '\d+ (premier|dernier)e?s']
whole_list: [toutes les pages, chaque page, derniere page]
login: [mot de passe, connecte-(toi|moi)]
commonplace: [ouvre, cherche, trouve, dis, montre, peux, veux, souviens]

go_to: [ouvre, ouvrez, ouvrir, 'visitez?', '(va|allez|aller|rends-toi) (sur|[aà])']
please: ['s[''’]il (te|vous) pla[iî]t', stp, svp]
the_site: ['le site d[eu]', le site]
opened: ['J’ai ouvert {host}.']
not_in_destination: [et, puis, mon, ma, mes, premier, premiere, dernier, derniere, ce, cette, un, une, onglet, panier]

before_site: [sur, chez, depuis, ouvre, ouvrez]
between_sites: [et, ou]
no_site: [le, la, les, un, une, ce, cet, cette, mon, ma, mes]

remember: ['((souviens|rappelle)-toi|(souvenez|rappelez)-vous|retiens|retenez|n[''’]oubliez? pas)( que | qu[''’]| ?: )']
preference:
  - 'je (pr[eé]f[eè]re|d[eé]teste|n[''’]aime pas) '
  - 'j[''’](aime|adore|habite) '
  - 'je suis (v[eé]g|allergique)'
  - '(mon|ma) \S+ pr[eé]f[eé]r[eé]e? est '
  - 'appelle-moi '
  - 'd[eé]sormais'
  - '[aà] partir de maintenant'
  - 'r[eé]ponds toujours '
kept: [Je m’en souviendrai.]
secret: ['Cela contient un secret, je ne l’ai donc pas mémorisé. Enregistrez-le dans Secrets, dans les Paramètres.']

aside: ['s[''’]il (te|vous) pla[iî]t']
after_comma: [mais]
and: [et]
when: [quand]
so: [donc, puis]

pointing: ['\b(ceci|cela|ca|ce|cet|cette|ici)\b']
dictates: [ecris, reponds, envoie, traduis, resume]

about_replies: ['repon[ds]\w*', appelle-moi]
