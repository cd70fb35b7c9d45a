# en.yaml explains the keys.
name: [Portuguese]
common: [o, a, os, as, um, uma, e, é, ou, de, do, da, dos, das, no, na, nos, nas, em, ao, aos, à, para, pra, por, com,
  sem, que, se, este, esta, isso, isto, esse, essa, deste, desta, nesta, neste, meu, minha, meus, minhas, me, eu, você,
  não, são, está, tem, mais, qual, quais, quanto, quanta, quantos, quem, como, onde, quando, depois, página, resuma,
  abra, clique, procure, encontre, preencha, salve, coloque, adicione, preço]

acts: [abra, clique, preencha, procure, pesquise, envie, responda, adicione, compre, reserve, baixe]
acts_if_first: [abre, abrir, pressione, aperte, selecione, escolha, marque, digite, feche, busque, mande, coloque,
  copie, salve, crie, exclua, apague, entre, aceite, rejeite, recuse, confirme, cancele, arquive, ordene, filtre,
  desmarque, mova, renomeie, compartilhe, encaminhe]
looks: [encontre]
looks_if_first: [va, acesse, leia, verifique, resuma, liste, diga, escreva]

then: [depois, em seguida, entao, por fim, finalmente]
between_orders: [e, por favor]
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

go_to: [abra, abre, abrir, acesse, acessar, '(v[aá]|vai|ir|navegue) (para|pra|at[eé]|ao|[aà])', entre (no|na|em)]
please: [por favor]
the_site: ['o site d[aeo]', o site, 'site d[aeo]', site, o, a]
opened: ['Abri {host}.']
not_in_destination: [e, depois, meu, minha, primeiro, primeira, ultimo, ultima, este, esta, um, uma, aba, pagina,
  carrinho]

before_site: [no, na, em, pelo, pela, do, da, abra, acesse, entre, va para, ir para]
between_sites: [e, ou]
no_site: [o, os, as, um, uma, este, esta, esse, essa, meu, minha]

remember: ['(lembre(-se)?|lembra|n[aã]o (se )?esque[cç]a|memorize)( (de )?que |: )']
preference:
  - '(eu )?(agora )?(prefiro|odeio|detesto|(n[aã]o )?gosto d\w+|moro (em|n[oa])) '
  - 'eu (sempre|nunca) '
  - '(eu )?sou (veg|al[eé]rgic)'
  - '(meu|minha) \S+ (favorit|preferid)[oa] [eé] '
  - 'me chame de '
  - 'de agora em diante'
  - 'a partir de agora'
  - '(responda sempre|sempre responda) '
kept: [Vou me lembrar disso.]
secret: ['Isso contém um segredo, por isso não o guardei na memória. Guarde-o em Segredos, nas Configurações.']

aside: [por favor]
after_comma: [mas]
and: [e]
when: [quando]
so: [então, depois]

pointing: ['\b(isso|isto|est[ea]|ess[ea]|aqui)\b']
dictates: [escreva, responda, envie, traduza, resuma]

about_replies: ['respond\w*', 'respostas?', me chame]
