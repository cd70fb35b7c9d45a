# en.yaml explains the keys.
name: [French]
letters: [àâæçéèêëîïôœùûüÿ]
common: [le, la, les, l, un, une, et, est, ou, où, de, du, des, d, dans, en, au, aux, à, sur, pour, par, avec, sans,
  que, qu, qui, se, ce, cet, cette, ces, mon, ma, mes, moi, me, je, j, tu, vous, ne, pas, sont, plus, quel, quelle,
  quels, quelles, quoi, combien, comment, quand, puis, page, résume, ouvre, clique, cherche, trouve, remplis,
  enregistre, mets, ajoute, prix, veux, veut, peux, fait]

acts: [ouvre, clique, remplis, cherche, envoie, reponds, ajoute, achete, telecharge]
acts_if_first: [ouvrez, cliquez, appuie, appuyez, selectionne, selectionnez, choisis, choisissez, coche, cochez, saisis,
  saisissez, tape, tapez, remplissez, ferme, fermez, cherchez, recherche, envoyez, ajoutez, achetez, reservez,
  enregistre, cree, supprime, accepte, acceptez, refuse, refusez, confirmez, annule, annulez, archivez, trie, triez,
  decoche, decochez, deplace, deplacez, renomme, renommez, partage, partagez, transfere, transferez, ouvrir, cliquer,
  remplir, envoyer, ajouter, acheter, reserver, telecharger, enregistrer, supprimer, annuler, cocher]
looks: [trouve]
looks_if_first: [allez, visite, trouvez, lis, lisez, comparez, verifie, verifiez, resume, resumez, dis, ecris, ecrivez,
  explique, traduis, decris, montre, calcule, compte]
after_verb: [les, mon, ma, mes, tous, toutes]

articles: [le, la, l, un, une, mon, ma]

then: [puis, ensuite, apres cela, enfin]
between_orders: [et]
before_order: ['(peux|pourrais)-tu', '(pouvez|pourriez)-vous', 'je (veux|voudrais|dois)']
own_doings: [as-tu, avez-vous, 'tu (l.|les )?as', 'vous (l.|les )?avez']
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

at_place: [sur]
go_to: [ouvre, ouvrez, ouvrir, 'visitez?', '(va|allez|aller|rends-toi) (sur|[aà])']
please: ['s[''’]il (te|vous) pla[iî]t', stp, svp]
the_site: ['le site d[eu]', le site]
opened: ['J’ai ouvert {host}.']
not_in_destination: [et, puis, mon, ma, mes, premier, premiere, dernier, derniere, ce, cette, un, une, onglet, panier,
  parametres, compte, profil]

before_site: [sur, chez, depuis, ouvre, ouvrez]
between_sites: [et, ou]
no_site: [le, la, les, un, une, ce, cet, cette, mon, ma, mes]

remember: ['((souviens|rappelle)-toi|(souvenez|rappelez)-vous|retiens|retenez|retenir|m[eé]morisez?)( que | qu[''’]|( ceci)? ?: )']
remember_elided: ['(?i)^(souviens-toi de|souvenez-vous de|retiens|retenez) (m(?:on|a|es) [^:]+: )', 'retiens que $2']
remember_after: ['(souviens-t[''’]en|souvenez-vous-en|retiens-le|retenez-le)']
remind: ['n[''’]oubliez? pas( que | qu[''’]| ?: )']
forget: ['oublie[zr]?( que | qu[''’])']
forget_about: ['oublie[zr]? ']
forget_last: ['oubliez?([ -]le| [cç]a| cela| ce que (je viens de (te |vous )?dire|j[''’]ai dit))']
forget_all: ['(oubliez?|effacez?) (toutes )?mes pr[eé]f[eé]rences', 'oubliez? tout( ce que (tu sais|vous savez))?( (de|sur) moi)?']
no_longer: ['je (ne |n[''’])(\S+ ){1,2}plus ']
passing: [veux, besoin]
standing: [toujours, jamais, '(ne |n.)\w+ (jamais|pas)']
thanks: [merci]
about_me: [je, j, mon, ma, mes]
chooses: [veux, voudrais, prends, mange, bois, paie, paye, commande, 'ach[eè]te', choisis, 'r[eé]serve', utilise, voyage, porte, travaille]
supposing: [si, suppose, imagine, dis]
preference:
  - '(je (ne )?|j[''’]|je n[''’]){chooses} (jamais|toujours) '
  - 'je ne (supporte|mange|bois) pas '
  - '(je |j[''’]|mon |ma |mes )[^,;]+[,;] (donc |alors )?(ne |n[''’])\S+ jamais '
  - 'je (pr[eé]f[eè]re|d[eé]teste|n[''’]aime pas) '
  - 'j[''’](aime|adore|habite) '
  - 'je suis (v[eé]g|allergique)'
  - '(mon|ma) \S+ pr[eé]f[eé]r[eé]e? est '
  - 'appelle-moi \pL+\W*$'
  - '([^ ,;]+ ){0,6}(d[eé]sormais|[aà] partir de maintenant)'
  - 'r[eé]ponds toujours '
kept: [Je m’en souviendrai.]
secret: ['Cela contient un secret, je ne l’ai donc pas mémorisé. Enregistrez-le dans Secrets, dans les Paramètres.']
forgotten: [C’est oublié.]
forget_which: ['Je ne sais pas de quelle préférence il s’agit, je n’en ai donc oublié aucune. Choisissez ici, ou dans Mémoire.']
not_kept: ['Aucune de vos préférences ne dit cela. Vous pouvez toutes les voir dans Mémoire.']

aside: ['s[''’]il (te|vous) pla[iî]t']
after_comma: [mais]
and: [et]
when: [quand]
so: [donc, puis]

pointing: ['\b(ceci|cela|ca|ce|cet|cette|ici)\b']
dictates: [ecris, reponds, envoie, traduis, resume]

about_replies: ['repon[ds]\w*', appelle-moi]

day: ['jours?']
week: ['semaines?']
month: [mois]
quarter: ['trimestres?']
year: ['an(nee)?s?']
counts: [un, deux, trois, quatre, cinq, six, sept, huit, neuf, dix]
today: [aujourd.hui, 'ce (matin|soir)', du jour]
yesterday: [hier] # which is German for "here", so a goal in German is read without it
before_yesterday: [avant.hier]
tomorrow: [demain]
after_tomorrow: [apres.demain]
this_unit: ['ce(tte)? {unit}(-ci)?', '{unit} (en cours|courante?)']
last_unit: ['{unit} (dernier|derniere|passee?|precedente?)', 'dernier {unit}']
next_unit: ['{unit} prochaine?']
units_ago: ['il y a {n} {unit}']
units_ahead: ['(dans|sous) {n} {unit}']
units_until_now: ['{n} dernier(e)?s {unit}']

every: [tous, toutes, chaque, tout]
above: [plus de, au-dessus de, 'superieure?s? a', depassant]
at_least: [au moins, a partir de]
below: [moins de, '(en|au)[- ]dessous de', 'inferieure?s? a']
at_most: [au plus, jusqu.a]
not: ['non', '(ne \w+ |n.\w+ )?pas( encore)?']
topmost: ['premiere?', 'plus recente?']
leaves_out: [sauf, sans, mais, hormis, ou, quelques, 'certaine?s', 'premier\w*', 'dernier\w*', 'plus \w+', autres, ces]
filler: [le, la, les, l, un, une, et, de, du, des, d, dans, en, au, aux, a, sur, pour, par, avec, comme, que, qui, dont,
  est, sont, son, sa, ses, leur, leurs, mon, ma, mes, puis, seulement, si, nouveau, nouvelle, nouveaux, nouvelles, ligne,
  lignes, liste, tableau, page, formulaire, mail, mails, e-mail, e-mails, courriel, courriels, message, messages, euros]
handles: [fais, faites, note, notez, copie, copiez, creez, supprimez, marque, marquez, exporte, imprime, approuve]
