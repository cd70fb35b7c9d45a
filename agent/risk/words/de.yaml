tag: de
verb: last

heads: ja, jetzt, bitte, endgültig
tails: jetzt
joins: und

pays_finally: (\w+ ){0,6}(zahlungs|kosten)pflichtig*, jetzt (be)?zahlen, (bestellung|kauf|zahlung) (abschicken|absenden|abschlie(ss|ß)en|bestätigen|aufgeben)
pays: kaufen, (vor|nach)?bestellen, (be)?zahlen, spenden, überweisen, abheben, (aus|ein)zahlen( lassen)?, aufladen, investieren, bieten, erstatten, sofortkauf*, (jetzt|verbindlich) (buchen|mieten|reservieren), verkaufen
not_paying: weiter einkaufen
seals: abschicken, absenden, senden, abschlie(ss|ß)en, bestätigen, aufgeben, ausführen, freigeben, autorisieren, abgeben, starten, verlängern, aktivieren, beauftragen, einrichten, veranlassen, platzieren, anfordern, tätigen
deals: bestellung, kauf, zahlung, *überweisung, buchung, reservierung, abo, abonnement, mitgliedschaft, gebot, spende, geld, dauerauftrag, auftrag, lastschrift, auszahlung, order, vertrag, wette
acquires: abonnieren, buchen, mieten, leihen, ausleihen, reservieren, verlängern, upgraden, holen, sichern, freischalten, wechseln, werden, unterstützen
checkout_steps: zur kasse, (weiter )?zur (zahlung|bezahlung|zahlungsart|kasse)*, (bestellung|überweisung|eingaben) (prüfen|überprüfen)
stages: >-
  *adresse, versand*, liefer*, abholung, sitzplatz, datum, übersicht, sprache
pages: (bestell|kauf|zahlungs)(verlauf|historie|details|übersicht|arten?|methoden?), einstellungen, hilfe, meine (bestellungen|käufe), später

deletes: löschen, lösche, kündigen, vernichten, zerstören, in den papierkorb( verschieben| legen)?, papierkorb leeren, (endgültig|dauerhaft|unwiderruflich) entfernen, stornieren, formatieren,
  werkseinstellungen( \w+)?, überschreiben
cancels: stornieren
deletions: löschung, kündigung, stornierung, *löschung, schlie(ss|ß)ung
bins: papierkorb
ends: beenden, schlie(ss|ß)en, auflösen, deaktivieren, widerrufen, absagen, aufheben
holdings: >-
  *konto, account, abo, abonnement, mitgliedschaft, bestellung, buchung, reservierung, *vertrag, termin, flug, reise, tarif, depot
clears: leeren, zurücksetzen, entfernen, bereinigen, geleert
records: >-
  *verlauf, *daten, datenbank, tabelle, protokolle?, sicherung*, ordner, postfach, gerät, projekt
lasting: >-
  *verlauf, endgültig, dauerhaft, daten, datei*, nachricht*, gespeicherte*
removes: entfernen, verwerfen, widerrufen, entziehen, sperren, blockieren, deaktivieren, trennen, deinstallieren, zurückziehen, (gruppe|team|organisation|workspace) verlassen, abbestellen, veröffentlichung aufheben
commits: genehmigen, freigeben, unterschreiben, unterzeichnen, zusammenführen, bereitstellen, (angebot|einladung) annehmen, (beitrag|nutzer|missbrauch) melden, öffentlich machen, zugriff (gewähren|erlauben), bewerben, herunterfahren
passing: suche, warenkorb
slight: such(begriff|text|feld|anfrage|filter|eingabe), eingaben?, formatierung, gutschein*, rabattcode, merkzettel, merkliste, wunschliste, favoriten, formular, sortierung, markierung
carts: warenkorb, einkaufswagen, merkzettel
maybe_carts: (ihre|deine) bestellung

publishes: veröffentlichen, posten, jetzt teilen, (anzeige|inserat) aufgeben, online stellen, (mit|auf|in) .. teilen, beitrag teilen
sends: (ab|ver)?senden, (ab|ver)?schicken, (als )?freund* hinzufügen
composes: antworten, kommentieren, weiterleiten, teilen, einladen, kontaktieren, feedback (senden|geben)
replies: antworten, kommentieren
posts: einreichen, abgeben, übermitteln, hinzufügen, stellen
writings: kommentar, bewertung, antwort, bewerbung, antrag, anfrage, nachricht, einladung*, beschwerde, rechnung, *erklärung

assents: ja, bestätigen, (ja )?ich bin (mir )?sicher, einverstanden, akzeptieren, zustimmen, ich verstehe, zulassen, ja (fortfahren|weiter)
submits: absenden, abschicken, senden, abschlie(ss|ß)en, ausführen, fertigstellen, übermitteln, einreichen, los
proceeds: weiter, fortfahren, nächste*
saves: speichern, übernehmen, anwenden, aktualisieren, hinzufügen, erstellen, anlegen, umbenennen, verschieben, fertig, einlösen, in den (warenkorb|einkaufswagen)
keeps: speichern, aktualisieren
declines: abbrechen, schlie(ss|ß)en, nein, zurück, später, überspringen, ablehnen, verstanden
refuses: nein$, nein danke, nicht, nicht \w+, behalten, wie, rückgängig( machen)?, weiter einkaufen
assists: abbrechen, zurück, schlie(ss|ß)en, anzeigen, verbergen, hilfe
looks: ansehen, öffnen, lesen, herunterladen, exportieren, drucken, kopieren, sortieren, filtern, (aus)?wählen, verwalten, verfolgen, berechnen, vorschau, bearbeiten, ändern, abmelden, gefällt mir, folgen, markieren,
  archivieren, anhängen, mehr, erfahren, laden, (ein|aus)blenden, vergleichen, merken, prüfen, duplizieren
searches: suchen?

of_deleting: löschen, gelöscht, löscht, löschung, kündigen, gekündigt, kündigung, stornier*, in den papierkorb, vernichtet
of_loss: nicht (mehr )?(rückgängig|wiederher*|umkehrbar|widerrufen), unwiderruflich*, unwiederbringlich*, unumkehrbar, (endgültig|dauerhaft) (gelöscht|entfernt|verloren), ist endgültig, (wird|werden) .. gelöscht, alle .. verloren, gefahrenzone, gefahrenbereich
of_losing: verloren, verlier(en sie|st du), verschwind*
for_ever: für immer, endgültig, dauerhaft
of_paying: (be)?zahlen, kaufen, zahlung, *überweisung, überweisen, abgebucht, belastet, gesamt(betrag|summe|preis), zahlungsempfänger
of_charging: (wird|werden) .. (abgebucht|belastet|eingezogen|überwiesen|in rechnung gestellt), (zahlungs|kosten)pflichtig*, zu zahlen*, (heute|sofort) fällig, (buchen|belasten) wir, wir (buchen|belasten), endet auf \d+, sie überweisen,
  (buchen|ziehen) .. (ab|ein), verlängert sich automatisch
of_sending: senden, gesendet, versendet, verschickt, veröffentlich*, benachrichtigt, für alle sichtbar
of_reaching: (wird|werden) .. (gesendet|versendet|verschickt|veröffentlicht|benachrichtigt), (für alle|öffentlich) sichtbar, (erhält|erhalten) eine (e mail|einladung|nachricht),
  (geht|gehen) (direkt|sofort) an, jeder kann .. (sehen|finden)
exposures: öffentlich*, alle
of_removing: entfernen, entfernt, entziehen, entzogen, verliert .. zugriff, keinen zugriff mehr, verwerfen, sperren, deaktivieren
of_granting: möchte .. zugreifen, (möchte|benötigt) zugriff
applications: lebenslauf, bewerbung, anschreiben
endings: beenden, beendet, schlie(ss|ß)en, geschlossen, auflösen, aufgelöst, absagen
denials: (nicht|nichts) (abgebucht|belastet|gelöscht), jederzeit (kündbar|kündigen), kostenlose? stornier*, (werden )?nach \d+ tagen (\w+ )?gelöscht
routine: sprache, angemeldet bleiben, sitzung, änderungen speichern, hilfreich, abmelden, zeitzone
asking: sind sie (sich )?sicher, bist du (dir )?sicher, (möchten|wollen) sie, (möchtest|willst) du, wirklich
means: >-
  *karte, lastschrift, guthaben, girokonto
totals: gesamt*
periods: monat, monatlich, mtl, jahr, jährlich

message_fields: nachricht, betreff, empfänger
recipient_fields: an, empfänger
amount_fields: >-
  *betrag, summe, gebot
account_fields: kontonummer, *empfänger*, begünstigter
role_fields: rolle, berechtigung*
powers: inhaber, eigentümer, besitzer
action_fields: >-
  *aktion, *aktionen
password_fields: passwort, kennwort
card_fields: (kredit)?karten(prüf)?nummer, sicherheitscode
card_frames: kreditkarte, kartennummer

path_deletes: löschen, loeschen, kündigen, kuendigen, stornieren
path_removes: entfernen
path_pays: bezahlen$, kaufen$, (ü|ue)berweis(en|ung)$
path_erases: (löschen|loeschen)( \w+)?
path_checkout: (\w+ )?(kasse|zahlung|bezahlen)( \w+)?
path_passing: warenkorb
path_helps: hilfe
