# The words of English goals. To add a language, copy this file under the language's tag and leave out what you lack.
#
# A key holds alternatives, each a Go regular expression, except under "plain words". Words are folded (in lower case,
# with no accents), except under "as written". \b knows only ASCII letters.

# Telling the language. Plain words, as written, in lower case. One that languages share counts for each of them.
name: [English]
letters: [] # those beyond a to z, as one word
common: [the, a, an, and, or, of, to, in, on, at, for, with, from, this, that, these, it, its, is, are, was, do, does,
  my, me, i, you, what, which, who, how, when, where, why, please, all, no, as, then, click, select, enter, find, open,
  go, page, summarise, summarize, type, submit]

# Verbs. Plain words, each under one key.
# An order that changes something. These are known for orders in the middle of a question or a preference too.
acts: [open, click, press, select, choose, enter, type, fill, scroll, search, submit, send, reply, post, add, put, buy,
  book, order, pay, download, upload, save, delete, remove, log, sign]
# The same, but known only where a clause begins.
acts_if_first: [hit, tap, pick, tick, untick, set, expand, close, forward, copy, create, subscribe, turn, change,
  accept, reject, decline, dismiss, confirm, cancel, archive, sort, filter, mark, star, move, rename, share, apply,
  uncheck, toggle, unsubscribe, enable, disable, switch, make, approve, deny, assign, edit, increase, decrease, reduce,
  stop, pause, renew, restore, reset, invite, install, attach, insert, replace, connect, disconnect, mute, unmute,
  hide, unhide, pin, unpin, unstar, unblock, snooze, publish, export, import, print, merge, drag]
# An order that a look at the page may fulfil, known anywhere or only where a clause begins.
looks: [go, find, look, extract, write]
looks_if_first: [visit, read, compare, check, summarise, summarize, list, tell, solve, use, describe,
  explain, translate, count, calculate, name, give, analyse, analyze, review, rate, rank, rewrite, proofread, draft, suggest]
# A sentence's first word is taken for a verb that acts if one of these follows it, as in "Void the invoice".
after_verb: [the, my, our, all, every]
# Begins no clause, yet asks for more than an answer.
shows: [highlight, show, get]

# Plain words that make no goal another.
articles: [the, a, an, my, our]

# Orders.
then: [then, after that, afterwards, finally, lastly]
then_unspaced: [] # the same, in a script without spaces
between_orders: [and, please]
# Makes a request of what follows, even with a question mark.
before_order: ['(please,? )?(can|could|would|will) you( please)?', 'i (want|need|would like|have) to', 'i[''’]d like to',
  'i (want|need) you to', help me, 'don[''’]?t forget( to|:)']
# An order for something that an answer can be.
order_for_words: [add up, confirm (that|whether|if), '(create|make) (me )?an? (\w+ )?(summary|list|table|overview)',
  'pick (out|the \w+est)']
tick: [tick, select, choose]
negation: ['\b(not|no|nothing|none|except|but|without|leave)\b', 'n[''’]t\b']
# What follows in quotation marks is to be typed. As written.
before_quote: [enter, type, write, with the (text|message), saying]

# Questions.
question: [what, which, who, when, how]
# Begins a question, but proves too little to give a workflow a model step.
weak_question: [why, is, are, does, did, have you, tell me, explain]
# The start of a word that asks for an answer in words.
wants_words: [summar, tell me, explain, translat, compar]
summary: ['\b(summar\w+|sum up|tl;?dr|gist|overview|(key|main) points)\b',
  '\b(this|the) (page|article|site|post|document) (about|says?)\b', '\bwhat(''?s| is) (on )?this( about|\W*$| page\W*$)']
# In a question about what the agent has done.
own_doings: ['(did|have|had)(n[''’]?t)? you', 'you (\w+ed|did|have)']
before_verb: [and, then, you, please, to, i]
about_controls: [where, how (do|can|to), 'buttons?', 'links?', 'fields?', 'forms?', 'menus?', 'tabs?']
# Plainly less than a whole list.
part_of_list: ['(first|second|third|current) (\w+ )?pages?', 'pages? \d+',
  '(only|just) (\w+ ){0,3}(this|one|first) page', '(this|first) page only', '(first|top|latest|newest) (\d+|three|five|ten|twenty)']
whole_list: ['(all|every|each|other|remaining) (the )?pages?', 'last page', 'the rest', '(not|than) (just|only)', 'onwards?',
  '(start|begin)\w* (at|on|from|with)', '\w+ (hours|days|weeks|months|years|columns)']
login: ['(log|sign) ?(in|on|up|into|me in)', password]
# In goals of every sort, so that sharing one says nothing. Plain words, as written.
commonplace: [open, go, click, find, search, look, tell, show, give, get, put, make, check, read, see, know, think, say,
  said, please, page, site, website, web, can, could, will, would, want, need, like, use, new, one, thing, time, today,
  now, remember, recall, earlier, summarise, summarize, summary, help, thanks, hello, hi, com, org, net, www]

# A goal that is only navigation. As written; of two alternatives that begin alike, the longer comes first.
at_place: ['on', at]
go_to: ['open( up)?', go to, goto, visit, navigate to, take me to]
please: [please]
the_site: ['the (web ?)?site', the]
after_site: ['(web)?site']
opened: ['Opened {host}.'] # the answer
# A name with one of these in it is a thing on a page, or the start of a second job. Plain words, folded.
not_in_destination: [and, then, my, first, last, next, this, that, a, an, in, on, of, for, to, tab, page, cart, basket,
  checkout, menu, inbox, settings, account, profile, home, dashboard, drafts, trash, top, bottom]

# Sites that the user names. Plain words.
before_site: [on, at, from, in, via, open, visit, search, compare, check, use, between, go to, navigate to, over to,
  me to, log into]
between_sites: [and, or, vs, versus]
no_site: [the, this, that, these, those, my, our, your, its, each, every, all, any, a, an, it, i]

# Preferences. As written, with the space that must follow.
# Only these ask for one to be kept: before it, and after it.
remember: ['(remember|memori[sz]e)( that:? | this( for [\w ]+)?: |[:,] )', '(save|keep|store) (this |it )?(as a preference|in (your )?memory): ']
remember_after: ['remember (that|this|it)( please| for (later|next time))?']
# These ask for that too when they are all that is said. Beside a job, they may be about that job alone.
remind: ['((keep|bear) in mind|do(n[''’]?t| not) forget)( that |[:,] )']
# A pattern and its replacement, which puts back a word that `remember` needs.
remember_elided: ['(?i)^((?:(?:please|pls|plz) )?remember) (?:(I\b|we\b|my [\w -]+(?: is| are|:) )|to (always|never))', '$1 that $2$3']
# These ask for one to be forgotten: before a sentence, and before the name of a thing.
forget: ['(forget|stop remembering) that ']
forget_about: ['(forget|stop remembering) (about )?']
# Whole sentences that ask to forget the one just kept, and all of them.
forget_last: ['(forget|scratch) (about )?(that|this|it|what I( have|[''’]ve)?( just)? (said|told you))( again)?']
forget_all: ['(forget|delete|clear) (all )?(of )?my preferences', 'forget (everything|all)( (that )?you (know|remember))?( about me)?']
# The start of a sentence that ends one.
no_longer:
  - '(I|we)([''’]m| am|[''’]re| are)? no longer '
  - '(I|we)(([''’]m| am|[''’]re| are| do) not| don[''’]?t) .+ any ?(more|longer)\b'
  - 'my [\w -]+ (is|are) no longer '
# An ending with one of these may be about one task alone. Folded.
passing: [want, need]
# Begins a sentence that adds a rule to the one before it. Folded.
standing: [never, always, do not, 'don[''’]?t']
thanks: [thanks, thank you]
# The start of a sentence about the user. Folded.
about_me: [i, my, we, our]
# What one does by choice, beside what one can order. A habit is a preference only with such a verb: "I always forget" is none.
chooses: [want, need, like, prefer, eat, drink, take, use, go, fly, travel, drive, sit, stay, wear, shop, work, cook, read, watch]
# Plain words that make a mere supposition of what follows.
supposing: [if, unless, whether, suppose, imagine, pretend, should, did]
# The start of what may be a preference. It is only ever offered. {key} stands for that key's words.
preference:
  - '(I|we) (now |also |just |\w+ly )?(prefer|hate|dislike|like|love|live in) '
  - '(I|we) (\w+ly )?(always|never|usually|only ever) ({chooses}|{acts}|{acts_if_first}) '
  - '(I|we) (now |also |just |\w+ly )?(do(n[''’]?t| not)|can([''’]?t| ?not)) (like|eat|drink|stand|bear) '
  # A standing order, after a reason of the user's or about the user.
  - '(I|we|my)\b[^,;]+[,;] (so |and )?(please )?(never|always) ({chooses}|{acts}|{acts_if_first}) '
  - '(never|always|do(n[''’]?t| not) ever) ({chooses}|{acts}|{acts_if_first}|{handles}) (.* )?(me|my)\b'
  - 'I([''’]m| am) (a )?(vegetarian|vegan|allergic)'
  - 'my (favou?rite|preferred|usual|default) [\w -]+ (is|are) '
  - 'my (\w+ )?(name|address|size) is '
  - 'call me \pL+\W*$'
  - '([^ ,;]+ ){0,6}from now on'
  - 'always (answer|reply|respond|use|show) '
# The answers to a goal that asks only to remember or to forget.
kept: [I will remember that.]
secret: ['That holds a secret, so I have not put it in memory. Store it under Secrets in Settings.']
forgotten: [I have forgotten that.]
forget_which: ['I am not sure which preference you mean, so I have forgotten none yet. Choose here, or in Memory.']
not_kept: ['None of your preferences says that. You can see them all in Memory.']

# Around a preference. As written.
aside: [please, pls, plz, also, and, by the way, btw, actually, ok, okay, oh, hey, hi, so, just]
after_comma: [and, but]
and: [and]
when: [when, while]
so: [so, then, please]
now: [now]
asks_where: [where]

# What is no preference.
pointing: ['\b(this|these|those|that one|the \w+ one|it|here|above)\b']
wish: ['(never|always) (\w+[^e]ed|got|had|sent|saw|paid|bought|get)', '(is|are) (wrong|incorrect|missing|not)',
  '(like|love|want) (you )?to (know|see|find|get)',
  what, where, how, why]
# What follows one of these is meant for somebody else.
dictates: [write, reply, send, tell, type, post, translate, rewrite, 'summari[sz]e', proofread, correct, explain]

# A preference about the replies themselves.
about_replies: ['answers?', repl(y|ies), 'respon[ds]\w*', call me]

# Times that move. {unit} stands for each of the five units, and {n} for a number in digits or one of `counts`.
day: ['days?']
week: ['weeks?']
month: ['months?']
quarter: ['quarters?']
year: ['years?']
counts: [one, two, three, four, five, six, seven, eight, nine, ten] # plain words, in order
today: [today, tonight, 'this (morning|afternoon|evening)']
yesterday: [yesterday, last night]
before_yesterday: [day before yesterday]
tomorrow: [tomorrow]
after_tomorrow: [day after tomorrow]
this_unit: ['(this|current) {unit}']
last_unit: ['(last|previous|past|prior) {unit}', 'a {unit} ago']
next_unit: ['(next|coming) {unit}', 'in a {unit}']
units_ago: ['{n} {unit} ago']
units_ahead: ['(in|within) {n} {unit}', '{n} {unit} from (now|today)']
units_until_now: ['(last|past|previous) {n} {unit}']

# Which rows of a list are meant. A goal is read with the one language that knows most of its words.
every: [all, each, every] # plain words
above: [over, above, exceeding, '(more|greater|higher|larger|bigger) than']
at_least: [at least]
below: [under, below, '(less|lower|smaller) than']
at_most: [at most, up to, 'no more than']
not: ['(not|\w+n[''’]t)( yet| been)*']
topmost: [first, newest, latest, top, most recent]
# Leaves rows out in a way that no column can show.
leaves_out: [except, unless, but, without, 'no', neither, some, few, oldest, newest, latest, recent, top, 'or',
  '(first|last) [^n]\w*', other, these, those, selected, half]
# Plain words that leave no row out.
filler: [the, a, an, and, of, to, into, in, on, at, for, with, from, by, as, it, its, them, their, they, this, that,
  which, whose, is, are, has, have, my, our, me, i, s, please, then, only, if, there, here, also, using, one, new, row,
  rows, item, items, entry, entries, record, records, list, table, page, pages, form, site, mail, mails, email, emails,
  message, messages, sent, named, called, titled, holds, contains, containing, mentions, dollars, euros, pounds]
# Plain words: more verbs, where a clause begins.
handles: [make, note, record, register, export, print, fetch, get, approve, assign, label, tag, trash, transfer, file,
  append, update, edit, do]
