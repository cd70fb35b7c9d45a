tag: pl
verb: first

heads: tak, chcę, trwale, teraz, bezpowrotnie
tails: teraz, wszystko, mimo to
joins: i, oraz

pays_finally: zapłać (teraz|\d+), (kupuję|zamawiam)( i płacę)?, (złóż|potwierdź|potwierdzam) (zamówienie|zakup|płatność|przelew), (\w+ ){0,2}z obowiązkiem zapłaty
pays: zapłać, płacę, opłać, kup, kupuję, zamów, zamawiam, przelej, wpłać, wpłacam, wypłać, doładuj, licytuj, zainwestuj, wykup, spłać, (zarezerwuj|rezerwuj|wypożycz) teraz, rezerwuję, zwróć (pieniądze|środki), sprzedaj
not_paying: później$
seals: złóż, potwierdź, potwierdzam, zatwierdź, wyślij, wykonaj, zleć, zrealizuj, autoryzuj, sfinalizuj, finalizuj, dokończ, aktywuj, rozpocznij, odnów, przedłuż, przekaż, dokonaj, akceptuj, postaw
deals: zamówieni*, zakup*, płatnoś*, przelew*, rezerwacj*, subskrypcj*, abonament*, darowizn*, pieniądze, środki, wpłat*, wypłat*, transakcj*, zleceni*, blik*, zakład
acquires: subskrybuj, zarezerwuj, rezerwuj, wypożycz, odnów, przedłuż, przejdź na, ulepsz, wesprzyj, dołącz, aktywuj, odblokuj, zapisz się
checkout_steps: (przejdź |dalej )?do (kasy|płatności|podsumowania), dostawa i płatność
stages: adres*, dostaw*, wysyłk*, odbi[oó]r*, podsumowani*, termin*, język*
pages: historia, szczegóły, metody, metodę, sposób, ustawienia, pomoc, moje, potwierdzenie

deletes: usuń, usuwam, usunąć, skasuj, kasuj, wykasuj, wymaż, zniszcz, (przenieś|wyrzuć) .. do kosza, do kosza, opróżnij kosz, wypowiedz, zlikwiduj, sformatuj, przywróć .. fabryczn*, rozwiąż umowę, nadpisz
cancels: anuluj
deletions: usunięci*, anulowani*, rezygnacj*, zamknięci*, wypowiedzeni*
bins: kosz
ends: anuluj, zamknij, zakończ, dezaktywuj, zrezygnuj, rezygnuję, odwołaj, odstąp, zerwij
holdings: kont[oa], rachunek, subskrypcj*, abonament*, zamówieni*, rezerwacj*, umow*, członkostw*, lot, wizyt*, bilet*, polis*, lokat*, planu
clears: wyczyść, opróżnij, zresetuj, resetuj, opróżnić, wyczyścić
records: histori*, dan(e|ych), baz*, tabel*, logi, dziennik*, kopi[eę], folder*, urządzeni*, rozmow*
lasting: histori*, trwale, na zawsze, na stałe, dane, plik*, wiadomoś*, zapisan*
removes: odrzuć (zmiany|wersję), odbierz (dostęp|uprawnienia), cofnij (dostęp|uprawnienia|publikację), unieważnij, zablokuj, zbanuj, wyrzuć, zawieś, dezaktywuj, odłącz, odinstaluj, opuść (grupę|zespół|organizację), wycofaj, wypisz
commits: zatwierdź (wniosek|urlop), podpisz, scal, wdróż, (zaakceptuj|przyjmij) ofertę, zgłoś, upublicznij, (przyznaj|nadaj) (dostęp|uprawnienia), aplikuj, zastrzeż
passing: filtr*, wyszukiwani*, koszyk*
slight: zaznaczenie, wybór, formatowanie, kod rabatowy, kupon*, ulubion*, pol[ea], formularz, porównani*, schowka, listy życzeń, anuluj (zmiany|edycję)
carts: koszyk*
maybe_carts: twoje zamówienie

publishes: opublikuj, publikuj, zamieść, wystaw (przedmiot|ogłoszenie|opinię), udostępnij teraz, udostępnij (na|w|post)
sends: wyślij, wysyłam, prześlij, roześlij, dodaj (do )?znajom*
composes: odpowiedz, skomentuj, przekaż, prześlij dalej, udostępnij, zaproś, napisz, (wyślij|prześlij) opinię
posts: złóż, dodaj, wyślij
writings: komentarz, opini*, recenzj*, odpowiedź, wniosek, aplikacj*, zgłoszeni*, wiadomość, zaproszeni*, reklamacj*, faktur*, ogłoszeni*, deklaracj*

assents: tak, potwierdź, potwierdzam, zatwierdź, (tak )?jestem pew*, (tak )?na pewno, akceptuj*, zgadzam się, zezwól, tak (kontynuuj|potwierdzam)
submits: wyślij, prześlij, zakończ, wykonaj
proceeds: dalej, kontynuuj, następn*, przejdź dalej, rozpocznij
saves: zapisz, zastosuj, aktualizuj, zaktualizuj, dodaj, utwórz, zmień nazwę, przenieś, gotowe, do koszyka, użyj
keeps: zapisz, zaktualizuj
declines: anuluj, zamknij, nie, wstecz, wróć, później, pomiń, odrzuć, rozumiem
refuses: nie, zachowaj, zostaw, zostań, jak, cofnij$, kontynuuj zakupy
assists: anuluj, wróć, zamknij, pokaż, ukryj, pomoc, edytuj, zmień
looks: zobacz, wyświetl, otwórz, czytaj, pobierz, eksportuj, drukuj, kopiuj, sortuj, filtruj, wybierz, zaznacz, zarządzaj, śledź, oblicz, podgląd, wyloguj*, lubię, obserwuj, oznacz, archiwizuj, załącz, więcej, sprawdź, porównaj, odśwież, rozwiń,
  duplikuj
searches: szukaj, wyszukaj, znajdź

of_deleting: usun*, usuw*, skasow*, wymaz*, do kosza
of_loss: nie (można|da się|będzie można|będzie możliwe|możesz) (\w+ ){0,2}(cofn|odzysk|przywróc|odwróc)*, nieodwracaln*, bezpowrotn*, nieodwołaln*, (trwale|na zawsze|na stałe) (usun|utrac|skasow)*,
  (zostanie|zostaną) (\w+ )?(usunięt|skasowan|wymazan)*, (utracisz|stracisz) wszystk*, strefa (zagrożenia|niebezpieczna)
of_losing: utracon*, stracisz, utracisz, przepad*, znikn*
for_ever: na zawsze, na stałe, trwale
of_paying: zapła*, płatnoś*, zakup, kupić, przelew*, obciąż*, wartość zamówienia
of_charging: (zostanie|zostaną) (\w+ )?(obciążon|pobran|naliczon)*, obciążymy, pobierzemy, do zapłaty, obowiąz* zapłaty,
  (pobierzemy|obciążymy), odnawia się automatycznie
of_sending: wysłać, (zostanie|zostaną) (wysłan|opublikowan|powiadomi)*, opublikować, widoczn* dla wszystkich
of_reaching: (zostanie|zostaną) (wysłan|opublikowan|powiadomi)*, widoczn* dla wszystkich, otrzyma(ją)? (e mail|zaproszenie|wiadomość|powiadomienie),
  trafi* (bezpośrednio|od razu|prosto) do, każdy może .. (zobaczyć|znaleźć)
exposures: publiczn*, wszys*
of_removing: (straci|utraci) dostęp, odebrać, zablokować, odrzucić, dezaktywować
of_granting: (chce uzyskać|prosi o) dostęp*
applications: list motywacyjny, pracodawc*, rekrut*
endings: anulowa*, zamkn*, zakończy*, zrezygnowa*, rezygnacj*, odwoła*, wypowiedz*
denials: nie (zostanie|zostaną) (\w+ )?(obciążon|pobran|usunięt)*, nie (pobierzemy|obciążymy), bezpłatne (odwołanie|anulowanie), (anuluj|zrezygnuj) w (dowolnym|każdej) \w+, (zostaną |są )?(trwale )?usu* po \d+ dniach
routine: język*, motyw*, sesj*, zapisać zmiany, pomocn*, wylogować, stref* czasow*
consents: ciastecz*
asking: czy na pewno, czy chcesz, jesteś pew*
prices: \d+ ?(zł|złotych)
means: kart[ayę], kartą, saldo, salda, konta osobistego, blik*
totals: razem, łącznie
periods: mies*, rok, rocznie

message_fields: wiadomoś*, temat, adresat*
recipient_fields: do, adresat*, odbiorc*
amount_fields: kwot*
account_fields: (numer|nr) (rachunku|konta), rachunek odbiorcy, odbiorc*
role_fields: rola, uprawnieni*
powers: właściciel
action_fields: akcj*, działani*, operacj*
password_fields: hasł[oa]
card_fields: numer karty, kod (zabezpieczający|bezpieczeństwa)
other_cards: lojalnościow*
card_frames: (numer|dane) karty

path_deletes: usun, skasuj
path_pays: zaplac$, kup$, przelewy?$
path_erases: usun( \w+)?
path_checkout: kasa, platnosc
path_passing: koszyk
path_helps: pomoc
