# en.yaml explains the keys.
name: [Italian]
common: [il, lo, la, i, gli, le, l, un, una, e, è, o, di, del, della, dei, nel, nella, in, al, alla, a, per, con, senza,
  che, questo, questa, mio, mia, miei, mi, io, non, sono, più, qual, quale, quanto, chi, come, dove, quando, poi,
  pagina, riassumi, apri, clicca, cerca, trova, prezzo]
