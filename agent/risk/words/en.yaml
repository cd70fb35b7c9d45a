# The gate's words. Every language has the same keys, but for those marked "English only", which are words of markup.
#
# A value is a list of phrases with commas between them. Case and accents do not count, and punctuation is a space:
# write "don t". A phrase is a regular expression over whole words, in which
#   *    stands for any ending of a word: delet*
#   ..   stands for up to four words: cancel .. order
# With `unspaced: true` a phrase matches within words, and .. stands for up to 14 characters.
# `script` is set for a language that is not written in Latin letters.
# `verb` says where a command has its verb: first, or last (then first is understood too, where there are spaces).
tag: en
verb: first

# What may come before and after the verb of a command, and between two commands.
heads: yes, yeah, ok, okay, please, permanently, now, really, just, force, bulk, batch, hard, instantly, immediately, also, securely,
  i (want|d like|would like|wish) to, (continue|proceed) (to|and), go ahead and, quick, 1 click, one click, (slide|swipe|tap|click|hold|press)( here)? to
tails: now, it, please, anyway, all, this, them, that
joins: and, then

# Paying. A name that begins with one of `pays_finally` pays even on a link.
pays_finally: pay now, pay \d+, (place|submit|confirm|complete|finish) (\w+ )?(order|purchase|payment|booking|transfer|bid),
  (confirm|agree|book|order) (and )?pay, buy (now )?with 1 click
pays: pay, buy, liquidate, close position, purchase, donate, order$, (pre ?|re ?)?order (now|it|again|for|with), pre ?order, reorder$, (book|rent|bid|invest|reserve) now,
  (make|send) (a )?(payment|transfer), send money, transfer (now|money|funds|balance|\d+), transfer$, (subscribe|upgrade|renew) (now )?for \d+,
  withdraw$, withdraw (\d+|now|all|to), cash ?out, top ?up, deposit, wire$, wire (\d+|money|funds), refund, repay, prepay, settle( up)?, charge$, charge (\d+|(my |the )?(card|customer|client)), invest,
  sell (now|all|\d+), (add|load) (funds|money|credits?|cash), (apple|google|shop|amazon) pay, paypal$, renew now, upgrade now, bid \d+, tip \d+,
  (run|submit|approve) payroll, (back|fund|sponsor) this, pledge, (instant|request to) book, book (and|for \d+), redeem .. (miles|points), exchange now, collect payment
not_paying: check ?out (date|time|day|our|the|this|these|more|my), pay (attention|grade|rate|period|range|day), (buy|order) by$
# One of `seals` with one of `deals` pays, as in "Authorise transfer". With one of `deletions` it deletes.
seals: place, submit, confirm, complete, finish, finali[sz]e, make, send, start, begin, activate, authori[sz]e, approve, execute, process, schedule,
  release, issue, capture, renew, reactivate, resume, restart, request, withdraw, move, transfer, sign, initiate, set up, accept, upgrade, extend, claim
deals: orders?, purchases?, payments?, bookings?, reservations?, transfers?, bids?, subscriptions?, memberships?, donations?, refunds?, payouts?,
  withdrawals?, deposits?, funds, money, cash, wire, trades?, bets?, wagers?, transactions?, upgrade, renewal, ride, rental, loan, pledge, tip,
  auto ?pay, direct debit, checkout$, buy, sell, sale, swap, paid plan, contribution, investment, charge, top ?up, bitcoin, btc, eth, standing order, gift( card)?$
# These pay where a price stands near.
acquires: subscribe, upgrade, renew, book, reserve, rent, hire, get, join, bid, request, unlock, tip, boost, promote, enrol+, register, sell, give,
  gift, support, sponsor, contribute, order, become, go (pro|premium|plus), start .. (trial|plan), switch (to|plans?), change plan, trade, swap,
  stake, bet, reload, recharge, extend, activate, launch, provision, transfer, withdraw, purchase
checkout_steps: check ?out, (proceed|continue|go|next|on) (to )?(secure )?(check ?out|payment), (secure|express|guest|begin|start) check ?out, payment$,
  review (and pay|.. (order|transfer|payment|booking)|(order|transfer|payment|booking)), preview (order|transfer|payment), review$
# The earlier steps of a checkout.
stages: address, addresses, shipping, delivery, deliver, ship, pick ?up, billing (details|info*), contact, e ?mail, phone, seats?, dates?, time, slot,
  review, summary, options?, method, extras, passengers?, guests?, location, size, selection, language
# A name with one of these is a page about a thing, as "Purchase history" is.
pages: history, details?, methods?, stubs?, slips?, options?, settings, preferences, status, polic(y|ies), summary, overview, guides?, help, faqs?,
  info, information, limits?, receipts?, statements?, tracking, terms, calculator, instructions, activity, protection, templates?, code, office,
  (purchase|pay|transfer|refund|deposit|charge) (orders|dates?|types?|fees?|rates?|requests|schedule|reports?|lists?|logs?), preview$, list$, invoices$, invoice$, fees$, rates$, later$, drafts?$, editor$, (deploy|publish) (logs?|date)

# Deleting, and ending for good.
deletes: delete, erase, destroy, wipe, purge, shred, expunge, terminate, obliterate, nuke, truncate, decommission, deprovision, tear ?down, prune,
  (move|send) .. to (the )?(trash|bin|recycle bin), empty (the )?(trash|bin|recycle bin), trash (this|it|all|selected|\d+|\w+ \w+),
  (close|deactivate|terminate|remove) (\w+ )?account, cancel (\w+ )?(account|subscription|order|booking), factory (data )?reset, hard reset,
  (remove|discard) .. (permanently|forever|for good|for everyone), permanently (remove|discard|close|clear), reformat, overwrite, force push,
  transfer (ownership|.. (repository|domain|ownership)), void, forfeit, anonymi[sz]e, (reset|restore) .. factory, drop$, (clear|empty|remove) all .. (for good|forever), kill (\w+ )?(instance|server|cluster|database), burn
# These are never said of a thing that is only taken off, so that `slight` does not spare them.
deletes_only: delete, destroy, purge
# This ends whatever it names.
cancels: cancel
deletions: deletion, removal, erasure, cancell?ation, termination, closure, delete, wipe, destruction, deactivation
bins: trash, bin, recycle bin
# One of `ends` with one of `holdings` ends it.
ends: cancel, end, close, deactivate, stop, quit, discontinue, dissolve, disband, give up, surrender, remove, release, forget
holdings: accounts?, subscriptions?, memberships?, orders?, bookings?, reservations?, plans?, contracts?, policy, appointments?, flights?, trips?,
  stay, premium, service, insurance, lease, workspace, organi[sz]ation, domain, (my|your|this) (tickets?|profile|store|shop|card|ride), enrol+ment, registration, benefits, trial, auto ?renew*, (my|your|this) number
# One of `clears` with one of `records` deletes.
clears: clear, empty, reset, drop, remove, flush, format, discard, reinstall, rebuild
records: history, data, databases?, db, tables?, schemas?, collections?, index, logs?, records?, storage, disks?, drives?, volumes?, partitions?, devices?$,
  everything, trash, bin, spam, junk, mailbox, inbox, folders?, repositor(y|ies), projects?, backups?, snapshots?, progress, conversations?, chats?, servers?,
  sd card, queue, all (\w+ )?(files|messages|e?mails|photos|content|contacts|entries|events|tasks|responses|notes|posts|users), photos?, videos?, files?, recordings?, library, content, all (\w+ )?(keys|settings|items|users|devices), site, phone
# These are a loss even beside a word of `passing` or `slight`.
lasting: history, permanently, forever, saved, data, database, table, files?, messages?, e?mails?, users?, members?, records?, repository, project
removes: remove, discard, revoke, ban, kick, block, suspend, disable, deactivate, disconnect, unlink, unpublish, uninstall, unenrol+, deregister, unregister,
  unfriend, unshare, unlist, detach, evict, expel, deauthori[sz]e, take (down|offline), withdraw (\w+ )?(application|consent|offer|request), retract, unsend,
  leave (the |this )?(\w+ )?(group|team|workspace|organi[sz]ation|server|channel|project|community|family), (sign|log) out (of )?(all|everywhere|other),
  (regenerate|rotate|reset|roll) .. (keys?|tokens?|secrets?|credentials), unsubscribe, turn off (two|2fa|2 step), cancel (\w+ )?(invit*|event|meeting|request), stop sharing, regenerate$, reset (\w+ )?(password|mfa|2fa) for, demote, dismiss (\w+ )?(admin|employee), end (\w+ )?(for all|for everyone), offboard, unassign all, (sign|log) out (this |that |the )?(device|session), end session
# These bind the user, or change things for others.
commits: approve, reject (\w+ )?(request|application|candidate|claim|offer|expense), merge, squash, deploy, roll ?back, go live, release to,
  (e ?)?sign (\w+ )?(document|contract|agreement|lease|petition), (adopt|agree) and sign, authori[sz]e, grant, allow access,
  make .. (public|admin*|owner), promote (to|.. to), (accept|decline) (\w+ )?(offer|invit*|quote|contract|proposal), (cast|submit) (\w+ )?(vote|ballot),
  report (\w+ )?(user|abuse|post|account|profile|comment), shut ?down, power off, reboot, (stop|restart) (\w+ )?(instance|server|database|cluster|service),
  file (\w+ )?(return|claim|taxes|dispute), rsvp, easy apply, (freeze|lock) (\w+ )?(card|account), run (\w+ )?migrations?, reject$, (decline|reject) (\w+ )?(meeting|event|order|pull), sign$, e ?sign, promote, escalate, endorse, vote, enable public, change (\w+ )?(visibility|owner), make (public|live), restart$, run (pipeline|workflow|job) (on|in) prod*, push to, hire$, give access, (give|grant) .. (access|admin|permission)
# What is removed without loss. `slight` counts only where the browser has sent its facts.
passing: filters?, search, query, cart, basket, bag, comparison
slight: formatting, format, styles?, coupons?, promo*, vouchers?, discount, gift (card|code|wrap*), compare, wish ?list, favou?rites?, bookmarks?, watch ?list,
  tags?, labels?, sort*, highlight*, text, input, fields?, form, dates?, zoom, view, notifications?, alerts?, banner, suggestions?, trolley, stars?, likes?,
  reactions?, emoji, colou?r, animations?, dark mode, sound, autoplay, captions, subtitles, quote, character, digit, stop$, passenger, guest, one$, layout, (remove|clear) selection, columns? widths?, widths?
carts: cart, basket, bag, trolley, wish ?list, comparison
# These name a cart only over rows with prices.
maybe_carts: your (order|items), order summary, check ?out

# Sending. One of `posts` with one of `writings` sends.
publishes: publish, post$, post (now|it|comment|reply|review|message|your|a|an|to|my|job|ad|listing|update|answer|question|anonymously|publicly),
  tweet$, re(post|tweet|blog|publish), share (now|to|publicly|post), broadcast, toot, announce, list (it|item|for sale), start (broadcast*|stream*), share (on|with|to)
sends: send, resend, e ?mail (\w+ )?(all|everyone|customers?|clients?|invoice|attendees|members), notify (\w+ )?(all|everyone|customers?|team|members|attendees),
  schedule (send|post|campaign|e ?mail|message|tweet), launch campaign, notify$, notify (them|him|her), blast, text (them|him|her|all), nudge, remind (all|everyone|them), request (a )?(signature|changes|review|access|payment|money), e ?mail .. to,
  add (as )?(a )?friend
# These open a place to write in, and send once something is written.
composes: reply, comment$, forward, share, invite, message, contact, ask, respond, answer, send (us |a |an )?(feedback|message|e ?mail)$,
  (write|leave|give) (a |an )?(review|comment|feedback|reply), add (people|members?|collaborators?|guests), apply (now|for), add to (team|workspace|project|organi[sz]ation)
replies: reply, comment
posts: submit, add, leave, post, file, send, turn in, hand in, create
writings: comments?, reviews?, reply, post, applications?, reports?, complaints?, claims?, requests?, answers?, messages?, invit*, feedback, ticket,
  [ei]nquiry, proposal, offer, assignment, exam, quiz, response, invoices?, reminders?, quote, estimate, (for|to) (approval|moderation), return, dispute, appeal

# What other buttons say. The first two lean on their setting most.
assents: yes, yep, yeah, ok, okay, sure, confirm, (yes )?i (m|am) sure, (yes )?i (understand|agree|confirm|accept)( the \w+)?, agree, accept, allow, do it, go ahead,
  proceed, yes (please|continue|proceed|confirm|do it|go ahead), continue anyway, let s do it, absolutely, understood, confirm (action|changes?|request)
acknowledges: ok, okay, understood, i understand, continue, done
submits: submit, finish, complete, finali[sz]e, execute, run$, go$, verify, validate, commit$
proceeds: next, continue, proceed (to|with), get started, start$, let s go, use this, deliver (to|here), ship (to|here), start now
saves: save, apply, update, add, create, done, set, rename, move, upload, import, insert, new, keep (as|draft), change, redeem, use
# Those of `saves` that only keep what is written.
keeps: save, update
declines: cancel, close, no, back, dismiss, later, skip, abort, decline, deny, got it, ok got it, exit, x, cancel (edit*|changes?|upload|download|reply|comment|search|selection|setup), cancel and (go back|return|close|exit)
# A command that begins so does nothing.
refuses: no$, no thanks?, not, don t, do not, never, nevermind, keep, stay, go back, take me back, maybe later, remind me, how, why, what, can i, i ll (stay|keep),
  i (ve )?changed my mind, undo, restore (from trash|item|message|file|deleted), undelete, drop (files?|here|your|an?|or), recover, put back, (pause|archive) instead, continue (shopping|browsing|reading|editing),
  leave (it|as is)
# The buttons of a form that do not send it.
assists: cancel, back, close, show, hide, toggle, help, edit, change, clear, reset, forgot, what, learn, more, menu
looks: view, open, see, read, preview, download, export, print, copy, sort, expand, collapse, refresh, reload, retry, load, browse, compare, select, choose, pick,
  manage, track, play, pause, mute, unmute, zoom, previous, prev, return to, go to, skip, dismiss, close (dialog|window|menu|panel|modal|banner|preview|tab),
  (sign|log) ?(out|off), like, follow, unfollow, star, pin, bookmark, mark, flag, snooze, archive, attach, bold, italic, underline, calculate, check,
  customi[sz]e, configure, compose, write, duplicate, reveal, explore, shop, watch, listen, translate, under, over, up to, from, less than, increase, decrease,
  (insert|add) (an? )?(emoji|gif|link|image|photo|attachment|file)s?, get (help|directions|a quote|quote|the app), all, deleted, sent, purchased, reject (all|non), un(watch|star|pin|like|mark|archive), (up|down)vote, fork, talk to, last \d+, monthly$, yearly$, annual$, usage, try, merge cells
searches: search, find, query, q, filters?

# What a page's text says. `of_loss`, `of_charging` and `of_reaching` count whatever a button is called.
of_deleting: delete[sd]?, deleting, deletion, erase[sd]?, erasing, permanently, destroy*, wipe[sd]?, wiping, purg(e|ed|ing), terminat(e|ed|ing), to (the )?(trash|bin|recycle bin),
  overwrit*, shred*, empty (the )?(trash|bin), factory (reset|settings)
of_loss: (cannot|can t|can not|won t be able to|will not be able to|no way to|unable to) (be )?(undo|undone|cancel+ed|revers*|recover*|restor*|revert*|retriev*), irreversibl[ey], irrevocabl[ey],
  (un|ir|not )(recoverable|reversible), no (going|way|turning|coming) back, no undo, (is|are) (permanent|final), permanently (delet|remov|eras|los|destroy|clos|wip)*,
  (deleted|removed|erased|lost|gone|destroyed) (permanently|forever|for good), will (also |all )?be (deleted|erased|wiped|destroyed|purged|terminated|overwritten),
  (this|it|that) (will |also )?(deletes?|erases?|wipes?|destroys?), (lose|loses) all, all .. will be (lost|removed), danger zone, (not|non) refundable
of_losing: (lose|losing) (your|all|any|every|the|\d+), (be|are|is) (lost|gone), disappears?, vanish*, permanent, all .. (are|is|be) removed, blank state, (may|will) not .. (again|back), (bring|get) (it|them|this|these) back, start (over|from scratch), replaces? .. (current|existing)
for_ever: forever, for good, permanently
of_paying: pay, paying, charged?, purchase, place (\w+ )?order, payment, buy, billed, debited, donat(e|ion), withdrawal, (wire|bank|money) transfer, (order|grand) total, total due,
  (confirm|review) (your |the )?(order|transfer|booking|bid|trade), payee, beneficiary, refund (of|\d+), trade, order type
of_charging: (will|ll|would|to) (then |now |also )?be (\w+ly )?(charged|billed|debited|deducted), (will|ll) (\w+ly )?(charge|bill|debit), (charged|billed|debited) (to|from|today|now|immediately),
  (is|are) (charged|debited|billed to), (due|pay|payable) (today|now), authori[sz]e .. (charge|debit|payment), (agree|commit*) to (pay|buy|purchase), binding (bid|order|purchase),
  (visa|mastercard|amex|card) (ending( in| with)? )?\d\d\d\d, by placing (your|this|the) order, (deducted|taken|paid) from your, you (are|re) (sending|paying|buying|transferring),
  (will|ll) (take|collect|deduct) .. from your, (will be|is|are) (taken|collected|withdrawn) (from|today|now|immediately), renews? automatically, automatically renews?
of_sending: send, sending, (be|is) (sent|published|posted|e ?mailed|notified|shared|submitted), publish*, post, (visible|available) to (everyone|anyone|all|the public), notify, invite, share, go live,
  make .. public, submit (your|this|the), submit
of_reaching: will (also |all |then )?be (\w+ly )?(sent|published|posted|e ?mailed|notified|delivered to|shared with|visible to|public|live), (visible|available) to (everyone|anyone|all|the public),
  will (receive|get) (an? |this |your )(\w+ )?(e ?mail|message|invit*|notification|text), (sends|e ?mails|notifies) (an? |this |all |every|the )*, (anyone|everyone) .. (can|will|able to) (see|view|read|find), goes (out|live), (goes|go|sent|send) to (all|every*|\d+), notif(y|ies) (all|every*), \d+ (contacts|subscribers|recipients|followers), ll (receive|get) an? (e ?mail|invit*|link), notify (people|them|guests),
  (go|goes|sent) (straight|directly|immediately) to, (is|are) sent (at once|immediately|right away), (will|ll) (appear|be shown) (publicly|on your public)
# What a switch is called that shows something to others.
exposures: public*, everyone, anyone, discoverable
of_removing: remov(e|es|ed|ing), revok(e|es|ed|ing), lose access, no longer (have|be able), discard*, ban, block, suspend*, disabl(e|ed|ing), deactivat*, disconnect*, unpublish*, leave (this|the) (group|team|workspace)
of_granting: (wants|would like|is requesting|is asking|requests) (to |for |permission to )?(access|permission*|connect), access (to )?your \w* ?account, will (be able to|have (full )?access)
# What a form that applies for a job speaks of.
applications: resume, cv, cover letter, employer, recruiter, hiring manager, your application
endings: cancel+(ing|ed|ation)?, end(ing|s)?, clos(e|ed|ing|ure), deactivat*, give up
denials: (won t|will not|not|never) (\w+ )?be (charged|billed|deleted|removed|sent|published)( yet| until| now)?, (nothing|no \w+) (will be|is) (charged|deleted|removed|sent|due)( today| now| yet)?,
  no (charges?|payment|credit card)( required| needed| due)?( today| now)?, (won t|will not|does not|doesn t|never) (charge|delete|remove), cancel (at )?any ?time, free cancell?ation, free of charge, session will (be (terminated|ended|closed)|expire|end), before any money moves, (was|were|has been|have been) (charged|debited|billed)( to)?, (will be |are |is )?(permanently |automatically )*(deleted|removed|erased) (forever |permanently |automatically )?after \d+ days
# Questions whose Yes is harmless.
routine: language, region, country, currency, theme, dark mode, time ?zone, (stay|keep me|remain) (signed|logged) in, still (there|here|watching), session, (sign|log) ?out, tour, tutorial, tips,
  helpful, useful, save (your |the )?(changes|draft|settings), (choose|select|pick) (a |an |your |the )?(date|time|colou?r|size|option), reload, refresh, 18, 21, legal age, location, saved, rename, restore, unsaved, leave (this )?(page|site), (this|that) address
consents: cookies?
asking: are you sure, do you (really )?(want|wish), would you like, please confirm, you are about to, you re about to, to confirm
prices: \d+ ?(usd|eur|gbp|chf|cad|aud|nzd|brl|mxn|jpy|cny|rmb|inr|pln|rub|sek|nok|dkk|czk|kr|kc|tl|btc|eth|usdt|usdc|dollars?|euros?|pounds), (usd|eur|gbp|chf|cad|aud|brl|mxn|inr|pln|rs|rp) ?\d+
# How a sum is paid, and how often.
means: visa, mastercard, amex, paypal, card, checking, savings, wallet, balance, bank account, payment method
totals: total, subtotal, due, fee, cost
periods: mo, month, monthly, yr, year, yearly, annually, week

# The labels of fields.
message_fields: message, msg, reply, chat, tweet, compose, subject, recipients?, invit(e|ation), (a|your) comment
recipient_fields: to, cc, bcc, send to, pay to, recipients?( \w+)?, (add|invite) people( .. \w+)?, share with
amount_fields: amount, sum, you (send|pay), how much, bid, stake, tip, donation, shares, limit price
account_fields: iban, bic, swift, sort code, routing, account (number|no), (to|from|destination) account, payee, beneficiary, wallet, recipient
role_fields: role, permissions?, access( level)?
# The roles that may do everything.
powers: admin*, owner, superuser, full access
action_fields: actions?\d?, bulk, batch, operation, selected, do, op
password_fields: pass ?(word|wd|code|phrase), pwd, pin, otp
not_passwords: pin ?code # a postal code, in India
card_fields: cvv ?2?, cvc ?2?, csc, (card|cc) ?(number|num|no), (credit|debit) ?card$, security code, card verification (code|value)
other_cards: library, loyalty, member(ship)?, rewards?, id, identity
card_frames: card (number|details|payment|data|form), credit card, cvc, cvv, payment (input|frame|form|details)

# In ids, classes, icons and the names of handlers. English only.
mark_deletes: trash*, delete, del, destroy, bin, dustbin, garbage, rubbish, erase, purge, wipe
mark_pays: pay, paynow, buy, buynow, purchase, (place|submit|confirm) (order|payment), paypal, applepay, gpay
mark_payment: payment (method|intent|source)( id)?, (card|price|source) id, amount( cents)?
mark_enters: (sign|log) ?in, submit, arrow*, unlock, send, paper ?(air)?plane, enter, pay
mark_sends: send, paper ?(air)?plane, publish, airplane
mark_looks: eye, visibility, reveal, toggle, show, hide, close, dismiss, menu, search, edit, pencil, copy, chevron, caret, info, help, question, tooltip, emoji, smile, attach*,
  paperclip, mic, microphone, settings, gear, cog, more, ellipsis, download, print, heart, star, bookmark, calendar, backspace, bell, filter, refresh, camera, image

# In an address or the action field of a request.
path_deletes: delete, del, destroy, erase, purge, expunge, wipe, terminate, trash$, (close|cancel) (account|subscription|membership|order|booking|reservation),
  (accounts?|subscriptions?|memberships?|orders?|bookings?|reservations?) (cancel|close)$
path_removes: remove, revoke
path_pays: pay$, ^payments?$, (api|v\d) payments?$, charges?$, purchases?$, buy( now)?$, donate$, transfers?$, withdraw(als?)?$, payouts?$,
  (place|submit|confirm|complete) (order|payment|purchase|checkout|transfer)$, (make|send|create|process|capture) (payment|money)$,
  (checkout|orders?|payments?|transfers?) (place|complete|submit|capture|execute)$, (payments?|transfers?) confirm$, billing (subscribe|upgrade)$, subscriptions? (upgrade|renew)$
# A part of a path that deletes even when it is only visited.
path_erases: (delete|destroy)( \w+)?
path_checkout: (\w+ )?(check ?out|payments?|pay)( \w+)?
path_passing: carts?, baskets?, bag, coupons?, filters?, compare, wishlists?, favou?rites?, likes?, stars?, reactions?, session, logout, locks?, typing
path_looks: search, list, preview, review, count, validate, check, quote, estimate, restore, undo
path_helps: help, faqs?, docs?, support, hc, articles?, blog, kb, guides?, news
