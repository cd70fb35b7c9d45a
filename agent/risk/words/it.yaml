tag: it
verb: first

heads: sì, voglio, desidero
tails: ora, adesso, subito, tutto, comunque
joins: e, ed

pays_finally: paga (ora|adesso|subito|\d+), (conferma|completa|concludi|invia|effettua) (\w+ )?(ordine|acquisto|pagamento|prenotazione|bonifico)
pays: paga, pagare, acquista, acquistare, compra$, compra (ora|subito|adesso|con|per|a), compralo, dona, ordina (ora|subito|adesso|di nuovo|con), preordina, preleva, ricarica (ora|credito|\d+), investi, versa, rimborsa,
  (prenota|noleggia|abbonati) (ora|subito|adesso), trasferisci (denaro|fondi|\d+), fai (un )?offerta, scommetti, sottoscrivi
seals: conferma, confermo, completa, concludi, invia, effettua, esegui, autorizza, approva, disponi, attiva, avvia, rinnova, fai, finalizza, inoltra, piazza
deals: ordine, acquisto, pagamento, prenotazione, bonifico, abbonamento, donazione, denaro, ricarica, prelievo, trasferimento, rimborso, scommessa
acquires: abbonati, prenota, noleggia, rinnova, ottieni, passa (a|al), ricarica, ordina, vendi, iscriviti, sostieni, attiva
checkout_steps: (vai|procedi|continua|prosegui) (al|alla|con il|con l|all) (pagamento|cassa|checkout|ordine|acquisto), rivedi (l )?ordine
stages: indirizzo, spedizione, consegna, ritiro, posto, riepilogo, lingua
pages: storico, dettagli, metod[oi], opzioni, impostazioni, riepilogo, ricevuta, aiuto, (i )?miei, più tardi$, dopo$

deletes: elimina, eliminare, eliminal[oaie], cancella, cancellare, cancellal[oaie], distruggi, (sposta|metti) .. nel cestino, svuota (il )?cestino, cestina, disdici, disdire, recedi, rimuovi .. (definitivamente|per sempre), formatta, ripristin* .. fabbrica, sovrascrivi
cancels: annulla
deletions: eliminazione, cancellazione, disdetta, annullamento, chiusura, recesso
bins: cestino
ends: annulla, chiudi, disattiva, termina, interrompi, estingui
holdings: conto, abbonamento, ordine, prenotazione, contratto, piano, iscrizione, volo, viaggio, appuntamento, polizza, biglietto
clears: svuota, azzera, reimposta, ripristina, rimuovi, pulisci, cancella
records: cronologia, dati, tabella, registr[oi], cartella, progetto, archivio, dispositivo, conversazione
lasting: cronologia, definitivamente, dati, messaggi*, salvat[oaie]
removes: rimuovi, rimuovere, scarta, revoca, blocca, banna, espelli, sospendi, disattiva, disabilita, scollega, disconnetti (il|tutti), disinstalla, (abbandona|lascia|esci dal) (il )?(gruppo|team), annulla (la )?pubblicazione
commits: approva, firma, autorizza, accetta (l |il )?(offerta|preventivo), segnala, rendi .. (pubblic*|amministratore), candidati, concedi
passing: filtr[oi], ricerca, carrello
slight: (cancella|annulla|rimuovi) (la )?selezione, annulla (le )?modifiche, formattazione, codice sconto, preferiti, camp[oi], modulo, testo, lista (dei )?desideri
carts: carrello
maybe_carts: il tuo ordine

publishes: pubblica, pubblicare, posta$, condividi ora, condividi (con|su|post|sul)
sends: invia, inviare, manda, spedisci, reinvia, aggiungi (agli |come )?amic*
composes: rispondi, commenta, inoltra, condividi, invita, contatta, invia (un )?feedback
posts: invia, presenta, aggiungi, lascia
writings: commento, recensione, risposta, candidatura, domanda, richiesta, messaggio, invit[oi], reclamo, fattura, segnalazione

assents: sì, conferma, confermo, (sì )?sono sicur[oa], accetta, accetto, va bene, consenti, procedi, sì (procedi|continua|confermo)
submits: invia, completa, concludi, esegui, fine, vai$
proceeds: continua, avanti, prosegui, successivo, inizia, procedi (con|a|al|alla)
saves: salva, applica, aggiorna, aggiungi, crea, rinomina, sposta, fatto
keeps: salva, aggiorna
declines: annulla, chiudi, indietro, più tardi, salta, rifiuta, ho capito
refuses: non, no grazie, mantieni, tieni, resta, come, torna, continua (lo shopping|gli acquisti), no$
assists: annulla, indietro, chiudi, mostra, nascondi, aiuto, modifica
looks: vedi, visualizza, apri, leggi, scarica, esporta, stampa, copia, ordina per, filtra, seleziona, scegli, gestisci, traccia, calcola, anteprima, cambia, esci$, mi piace, segui, segna, archivia, allega, scopri, carica altr*, confronta,
  duplica
searches: cerca, ricerca, trova

of_deleting: eliminare, eliminat[oaie], eliminazione, eliminerà, cancellare, cancellat[oaie], cancellazione, nel cestino, disdire, disdetta
of_loss: irreversibil*, non (può|potrà|possono|potranno) (più )?essere (annullat|recuperat|ripristinat)*, non (è|sarà) (più )?(possibile (annullar|recuperar|ripristinar)*|reversibile|annullabile), è (definitiv[oa]|permanente),
  (eliminat|cancellat|rimoss|pers)* (definitivamente|per sempre|in modo permanente), (verrà|verranno|sarà|saranno) (eliminat|cancellat)*, perderai tutt*, zona (di pericolo|pericolosa)
of_losing: perderai, pers[oaie], spari*, scompar*
for_ever: per sempre, definitivamente
of_paying: pagare, pagamento, acquisto, acquistare, bonifico, addebit*, totale (dell )?ordine
of_charging: (verrà|verranno|sarà|saranno) (addebitat|prelevat|scalat)*, addebiteremo, (totale|importo) da pagare, obbligo di pagamento, (carta|visa) che termina con \d+, stai per (pagare|trasferire),
  (addebiteremo|preleveremo), si rinnova automaticamente, rinnovo automatico
of_sending: inviare, (verrà|verranno|sarà|saranno) (inviat|pubblicat|avvisat)*, pubblicare, visibile a tutti
of_reaching: (verrà|verranno|sarà|saranno) (inviat|pubblicat|avvisat)*, visibile a tutti, ricever(à|anno) (un|una) (e ?mail|invito|messaggio|notifica),
  (va|vanno|inviat*) direttamente, chiunque .. (vedere|trovare)
exposures: pubblic(o|a|i|he), tutti
of_removing: rimuovere, rimoss[oaie], revocare, perderà l accesso, bloccare, disattivare
of_granting: (vuole|chiede di|richiede l) (accedere|accesso)
applications: curriculum, candidatura
endings: annullare, annullat[oa], annullamento, chiudere, chius[oa], chiusura
denials: non (ti )?(verrà|sarà) addebitat*( nulla)?, nessun addebito, (disdici|annulla) (quando vuoi|in qualsiasi momento), cancellazione gratuita, (verranno |vengono )?eliminat* (definitivamente )?dopo \d+ giorni
routine: lingua, sessione, salvare le modifiche, rimanere connesso, fuso orario
asking: sei sicur[oa], vuoi (davvero|veramente), confermi, stai per
means: carta, saldo, credito, conto corrente
totals: totale
periods: mese, mensile, anno

message_fields: messaggio, oggetto, destinatari
recipient_fields: destinatari
amount_fields: importo, somma
account_fields: beneficiario, numero (di )?conto
role_fields: ruolo, permessi
powers: amministrat*, proprietari[oa]
action_fields: azion[ei]
card_fields: numero (della |di )?carta, codice di sicurezza
other_cards: fedeltà, identità
card_frames: (numero|dati) (della )?carta

path_deletes: elimina, cancella, disdici
path_removes: rimuovi
path_pays: paga$, acquista$, bonific[oi]( conferma)?$
path_erases: (elimina|cancella)( \w+)?
path_checkout: cassa
path_passing: carrello
path_helps: aiuto, assistenza
