# en.yaml explains the keys.
name: [German]
common: [der, die, das, den, dem, ein, eine, einen, und, oder, ist, sind, von, zu, zum, zur, im, in, auf, für, mit,
  ohne, diese, dieser, dieses, mein, meine, meinen, mir, ich, du, nicht, was, welche, wie, wo, wann, dann, bitte, seite,
  fasse, öffne, klicke, suche, finde]

before_site: [auf, bei, von, offne, geh zu]
between_sites: [und, oder]
no_site: [der, die, das, dem, den, dieser, diese]
