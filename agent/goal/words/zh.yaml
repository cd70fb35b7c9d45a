# en.yaml explains the keys.
summary: [总结, 摘要]

remember: ['请?记住[，,：:]?']
preference: ['我(更|不)?喜欢', 我总是, 我住在]
kept: [我会记住的。]
secret: [其中含有机密，所以没有存入记忆。]

pointing: [这, 那]
