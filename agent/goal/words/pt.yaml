# en.yaml explains the keys.
name: [Portuguese]
letters: [áàâãçéêíóôõúüºª]
common: [o, a, os, as, um, uma, e, é, ou, de, do, da, dos, das, no, na, nos, nas, em, ao, aos, à, para, pra, por, com,
  sem, que, se, este, esta, isso, isto, esse, essa, deste, desta, nesta, neste, meu, minha, meus, minhas, me, eu, você,
  não, são, está, tem, mais, qual, quais, quanto, quanta, quantos, quem, como, onde, quando, depois, página, resuma,
  abra, clique, procure, encontre, preencha, salve, coloque, adicione, preço]

acts: [abra, clique, preencha, procure, pesquise, envie, responda, adicione, compre, reserve, baixe]
acts_if_first: [abre, abrir, pressione, aperte, selecione, escolha, marque, digite, feche, busque, mande, coloque,
  copie, salve, crie, exclua, apague, entre, aceite, rejeite, recuse, confirme, cancele, arquive, ordene, filtre,
  desmarque, mova, renomeie, compartilhe, encaminhe, clicar, preencher, enviar,
  adicionar, comprar, reservar, baixar, salvar, excluir, apagar, cancelar, marcar]
looks: [encontre]
looks_if_first: [va, acesse, leia, verifique, resuma, liste, diga, escreva, explique, traduza, descreva, mostre, calcule, conte]
after_verb: [o, os, meu, minha, meus, minhas, todos, todas]

articles: [o, a, um, uma, meu, minha]

then: [depois, em seguida, entao, por fim, finalmente]
between_orders: [e, por favor]
before_order: ['(voce )?(pode|poderia)', '(eu )?(quero|queria|preciso( de)?|gostaria de)']
own_doings: ['voce (ja |nao )?(\w+[oei]u|fez)']
order_for_words: [confirme (que|se), 'crie (me )?uma? (\w+ )?(resumo|lista)']
tick: [marque, selecione, escolha]
negation: ['\b(nao|menos|exceto|sem|mas)\b']
before_quote: [digite, escreva, dizendo]

question: [qual, quais, 'quant[oa]s?', o que]
weak_question: [quem, quando, por que]
wants_words: [resum, diz-me, diga-me, tradu]
summary: ['\bresum[aoei]\w*', '\b(do|de|sobre o) que (se )?(trata|fala)\b']
before_verb: [e]
about_controls: [onde, 'como (eu )?faco', botao, campo]
part_of_list: ['primeiras? (\w+ )?paginas?', 'pagina \d+', '(so|apenas|somente) d?esta pagina', '\d+ (primeir|ultim)[ao]s',
  '(primeir|ultim)[ao]s \d+']
whole_list: [todas as paginas, cada pagina, ultima pagina]
login: [senha]
commonplace: [abra, procure, encontre, diga, mostre, página, pode, quero, lembra]

at_place: [em, no site]
go_to: [abra, abre, abrir, acesse, acessar, '(v[aá]|vai|ir|navegue) (para|pra|at[eé]|ao|[aà])', entre (no|na|em)]
please: [por favor]
the_site: ['o site d[aeo]', o site, 'site d[aeo]', site, o, a]
opened: ['Abri {host}.']
not_in_destination: [e, depois, meu, minha, primeiro, primeira, ultimo, ultima, este, esta, um, uma, aba, pagina,
  carrinho, configuracoes, conta, perfil]

before_site: [no, na, em, pelo, pela, do, da, abra, acesse, entre, va para, ir para]
between_sites: [e, ou]
no_site: [o, os, as, um, uma, este, esta, esse, essa, meu, minha]

remember: ['(lembr(e|a|ar)(-se|-te)?|memoriz[ea])( (de )?que:? |( disto| disso)?: )']
remember_elided: ['(?i)^(lembr[ea](?:-se|-te)?) d[eoa] ((?:meu|minha) [^:]+: )', '$1 que $2']
remember_after: ['lembr[ea](-se|-te)? dis[st]o']
remind: ['n[aã]o (se |te )?esque[cç]as?( (de )?que |: )']
forget: ['esque([cç]a|ce|cer) (de )?que ']
forget_about: ['esque([cç]a|ce|cer) ([oa]s? )?']
forget_last: ['esque([cç]a|ce) (is[st]o|o que (eu )?(disse|falei|acabei de dizer))']
forget_all: ['(esque([cç]a|ce)|apag(ue|a)) (todas )?(as )?minhas prefer[eê]ncias', 'esque([cç]a|ce) tudo( o que (voc[eê] )?sabe)?( sobre mim)?']
no_longer: ['(eu )?j[aá] n[aã]o ', '(eu )?n[aã]o \S+ mais ', '(eu )?deixei de ']
passing: [quero, preciso]
standing: [nunca, sempre, nao]
thanks: ['obrigad[oa]']
about_me: [eu, meu, minha, meus, minhas]
chooses: [quero, prefiro, como, bebo, tomo, pago, 'pe[cç]o', compro, escolho, reservo, uso, viajo, vou, fico, trabalho]
supposing: [se, caso, suponha, imagine, diga]
preference:
  - '(eu )?(agora )?(prefiro|odeio|detesto|(n[aã]o )?gosto d\w+|moro (em|n[oa])) '
  - '(eu )?(sempre|nunca) {chooses} '
  - '(eu )?n[aã]o (suporto|como|bebo) '
  - '(eu|meu|minha) [^,;]+[,;] (ent[aã]o )?(nunca|sempre) '
  - '(eu )?sou (veg|al[eé]rgic)'
  - '(meu|minha) \S+ (favorit|preferid)[oa] [eé] '
  - 'me chame de \pL+\W*$'
  - '([^ ,;]+ ){0,6}(de agora em diante|a partir de agora)'
  - '(responda sempre|sempre responda) '
kept: [Vou me lembrar disso.]
secret: ['Isso contém um segredo, por isso não o guardei na memória. Guarde-o em Segredos, nas Configurações.']
forgotten: [Já esqueci isso.]
forget_which: ['Não sei ao certo de qual preferência você fala, por isso ainda não esqueci nenhuma. Escolha aqui ou em Memória.']
not_kept: ['Nenhuma das suas preferências diz isso. Você pode ver todas em Memória.']

aside: [por favor]
after_comma: [mas]
and: [e]
when: [quando]
so: [então, depois]
asks_where: [onde]

pointing: ['\b(isso|isto|est[ea]|ess[ea]|aqui)\b']
dictates: [escreva, responda, envie, traduza, resuma]

about_replies: ['respond\w*', 'respostas?', me chame]

day: ['dias?']
week: ['semanas?']
month: ['mes(es)?']
quarter: ['trimestres?']
year: ['anos?']
counts: [um, dois, tres, quatro, cinco, seis, sete, oito, nove, dez]
today: [hoje]
yesterday: [ontem]
before_yesterday: [anteontem, antes de ontem]
tomorrow: [amanha]
after_tomorrow: [depois de amanha]
this_unit: ['[dn]?es[ts][ea] {unit}', '{unit} (atual|corrente)']
last_unit: ['{unit} (passad[oa]|anterior)', 'ultim[oa] {unit}']
next_unit: ['proxim[oa] {unit}', '{unit} que vem']
units_ago: ['ha {n} {unit}', '{n} {unit} atras']
units_ahead: ['(daqui a|em|dentro de) {n} {unit}']
units_until_now: ['ultim[oa]s {n} {unit}']

every: [todos, todas, cada, todo, toda]
above: [acima de, mais de, 'maior(es)? (do )?que', 'superior(es)? a']
at_least: [pelo menos, no minimo, a partir de]
below: [abaixo de, menos de, 'menor(es)? (do )?que', 'inferior(es)? a']
at_most: [no maximo, ate]
not: ['(ainda )?nao( (foram|foi|estao|esta))?']
topmost: ['primeir[oa]', mais recente, 'mais nov[oa]']
leaves_out: [exceto, menos, mas, sem, salvo, ou, 'algu[mn]\w*', 'primeir\w+', 'ultim\w+', 'mais \w+', 'outr[oa]s', 'es[st][ea]s']
filler: [o, a, os, as, um, uma, e, de, do, da, dos, das, 'no', na, nos, nas, em, ao, aos, para, pra, por, favor, com,
  como, que, cujo, cuja, se, seu, sua, seus, suas, meu, minha, meus, minhas, sao, tem, so, apenas, depois, novo, nova,
  novos, novas, linha, linhas, item, itens, lista, tabela, pagina, formulario, email, emails, e-mail, e-mails, mensagem,
  mensagens, reais, euros]
handles: [faca, anote, registre, exporte, imprima, aprove, lance, remova, elimine, atualize]
