tag: nl
verb: last

heads: ja, nu, direct, definitief, ik wil
tails: nu, maar
joins: en

pays_finally: (nu|direct) betalen, betaal (nu|\d+), (bestelling|betaling|aankoop|boeking) (plaatsen|bevestigen|afronden), (plaats|bevestig) (\w+ )?(bestelling|betaling), (\w+ ){0,3}betalingsverplichting, (\w+ ){0,3}betaalverplichting
pays: betalen, betaal, kopen, koop, bestellen, bestel, doneren, doneer, overmaken, overboeken, maak .. over, (geld|saldo|tegoed) opnemen, opwaarderen, storten, uitbetalen, terugbetalen, beleggen, bieden, (nu|direct) (boeken|huren|reserveren), (boek|huur|reserveer) nu
not_paying: verder winkelen, te koop
seals: plaatsen, plaats, bevestigen, bevestig, afronden, rond, voltooien, (ver)?zenden, versturen, verstuur, uitvoeren, goedkeuren, starten, verlengen, verleng, afsluiten, activeren, ondertekenen, uitbrengen
deals: bestelling, betaling, aankoop, boeking, reservering, overboeking, overschrijving, abonnement, lidmaatschap, donatie, bod, geld, betaalopdracht, incasso
acquires: abonneren, abonneer, boeken, boek, huren, huur, reserveren, reserveer, verlengen, upgraden, word, overstappen, verkopen, steun, inschrijven
checkout_steps: afrekenen, (verder |door |ga |doorgaan )?naar (de )?(kassa|betalen|betaling|afrekenen|bestellen), bestelling controleren
stages: >-
  *adres, bezorg*, verzend(methode|wijze|opties), levering, afhalen, overzicht, taal
pages: (bestel|aankoop|betaal|betalings)(geschiedenis|historie|gegevens|methoden?|overzicht|details), instellingen, mijn (bestellingen|aankopen)

deletes: verwijderen, verwijder, wissen, wis, vernietigen, vernietig, opzeggen, zeg .. op, opheffen, naar (de )?prullen(bak|mand)( verplaatsen)?, prullen(bak|mand) (legen|leegmaken), leeg (de )?prullen(bak|mand), formatteren, fabrieksinstellingen( \w+)?
cancels: annuleren, annuleer
deletions: verwijdering, opzegging, annulering, beëindiging
bins: prullenbak, prullenmand
ends: annuleren, annuleer, beëindigen, beëindig, sluiten, sluit, stopzetten, stoppen, deactiveren, afzeggen
holdings: >-
  *rekening, abonnement, lidmaatschap, bestelling, boeking, reservering, contract, afspraak, vlucht, reis, *verzekering
clears: legen, leegmaken, resetten, opschonen, wissen, wis
records: >-
  *geschiedenis, *gegevens, tabel, map, logboek*, back ups?, apparaat
lasting: >-
  *geschiedenis, definitief, permanent, gegevens, bestand*, bericht*, opgeslagen
removes: intrekken, trek .. in, blokkeren, blokkeer, verbannen, schorsen, deactiveren, uitschakelen, ontkoppelen, loskoppelen, weggooien, depubliceren, (groep|team|organisatie) verlaten, verlaat (de |het )?(groep|team), uitschrijven
commits: goedkeuren, keur .. goed, ondertekenen, onderteken, samenvoegen, (offerte|aanbod) accepteren, rapporteren, openbaar maken, toegang (geven|verlenen), solliciteren, solliciteer
passing: zoekopdracht, zoekterm, winkelwagen*, winkelmand*
slight: selectie (wissen|annuleren), wijzigingen annuleren, opmaak, kortingscode, favorieten, verlanglijst*, veld*, formulier, invoer, tekst, zoekveld
carts: winkelwagen*, winkelmand*, mandje
maybe_carts: (je|uw) bestelling

publishes: publiceren, publiceer, plaatsen, plaats (\w+ )?(reactie|bericht|advertentie|review|beoordeling), nu delen, (delen|deel) (met|op)
sends: verzenden, verzend, versturen, verstuur, sturen, stuur, (als )?vriend toevoegen
composes: beantwoorden, beantwoord, antwoorden, reageren, reageer, doorsturen, delen, deel, uitnodigen, nodig .. uit, feedback (geven|sturen)
posts: indienen, dien, toevoegen, inleveren, insturen
writings: reactie, beoordeling, antwoord, sollicitatie, aanvraag, bericht, uitnodiging*, klacht, factuur, aangifte, declaratie

assents: ja, oké, bevestigen, bevestig, (ja )?ik weet het zeker, akkoord, accepteren, ik begrijp het, toestaan, ja doorgaan
submits: verzenden, versturen, verstuur, indienen, voltooien, afronden, uitvoeren
proceeds: volgende, doorgaan, verder, ga verder, ga door
saves: opslaan, sla .. op, bewaren, bewaar, toepassen, bijwerken, toevoegen, voeg, aanmaken, hernoemen, verplaatsen, klaar, gereed, in (het |de )?winkel*
keeps: opslaan, bewaren, bijwerken
declines: annuleren, annuleer, sluiten, nee, terug, overslaan, weigeren, begrepen
refuses: nee$, nee bedankt, niet, niet \w+, behouden, houden, hoe, ongedaan maken, verder winkelen
assists: annuleren, terug, sluiten, tonen, toon, verbergen, verberg, wijzigen, bewerken
looks: bekijken, bekijk, weergeven, openen, lezen, lees, downloaden, exporteren, afdrukken, kopiëren, sorteren, sorteer, filteren, selecteren, kiezen, kies, beheren, beheer, volgen, berekenen, bereken, voorbeeld, wijzig, bewerk,
  uitloggen, afmelden, markeren, archiveren, meer, vorige, vergelijken, vergelijk, dupliceren
searches: zoeken, zoek

of_deleting: verwijderen, verwijderd, verwijdert, wissen, gewist, vernietig*, opzeggen, opgezegd, opheffen, naar de prullenbak
of_loss: niet (meer )?(ongedaan|(worden )?(hersteld|teruggedraaid|ongedaan)|terug te draaien|herstellen|terughalen), onomkeerbaar, onherroepelijk, (definitief|permanent|voorgoed) (verwijderd|gewist|verloren), is definitief,
  (wordt|worden) .. (verwijderd|gewist), alle .. verloren, gevarenzone
of_losing: verloren, kwijt, verdwijn*
for_ever: voorgoed, definitief, voor altijd
of_paying: betalen, betaling, kopen, aankoop, overboeking, overschrijving, overmaken, afgeschreven, totaalbedrag, begunstigde
of_charging: (wordt|worden) .. (afgeschreven|in rekening gebracht|geïncasseerd|overgemaakt|belast), te betalen, betalingsverplichting, eindigend op \d+, (schrijven|brengen) we .. (af|in rekening),
  schrijven .. af, automatisch verlengd
of_sending: verzenden, verzonden, versturen, verstuurd, publiceren, gepubliceerd, voor iedereen zichtbaar
of_reaching: (wordt|worden) .. (verzonden|verstuurd|gepubliceerd), voor iedereen zichtbaar, (ontvangt|ontvangen) een (e mail|uitnodiging|bericht),
  (gaat|gaan) (direct|meteen|rechtstreeks) naar, iedereen kan .. (zien|vinden|bekijken)
exposures: openba*, iedereen
of_removing: intrekken, ingetrokken, verliest .. toegang, geen toegang meer, blokkeren
of_granting: (wil|vraagt) toegang
applications: sollicitatie, motivatiebrief
endings: annuleren, geannuleerd, beëindig*, sluiten, stopzetten
denials: (niets|niet) (afgeschreven|in rekening gebracht|verwijderd), (altijd|maandelijks) opzeg*, gratis annuler*, (worden )?na \d+ dagen (\w+ )?verwijderd
routine: taal, thema, (ingelogd|aangemeld) blijven, sessie, wijzigingen opslaan, nuttig, tijdzone
asking: weet (je|u) (het )?zeker, wil je, wilt u
means: creditcard, ideal, saldo, betaalrekening, incasso
totals: totaal*
periods: maand, mnd, jaar

message_fields: bericht, onderwerp, ontvangers?
recipient_fields: aan, ontvangers?
amount_fields: bedrag, bod
account_fields: rekeningnummer, tegenrekening, begunstigde, ontvanger
role_fields: rol, rechten
powers: beheerder, eigenaar
action_fields: >-
  *acties?
password_fields: wachtwoord
card_fields: (credit)?(kaart|card)nummer, beveiligingscode
card_frames: kaartnummer, kaartgegevens

path_deletes: verwijder(en)?, wissen, opzeggen
path_pays: betalen$, kopen$, overboeken$, overboeking$
path_erases: verwijder(en)?( \w+)?
path_checkout: afrekenen, kassa, betalen, betaling
path_passing: winkelwagen, winkelmand*
path_helps: klantenservice, hulp
