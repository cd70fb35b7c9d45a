import type { Catalogue } from "./language";

export const browsers = {
  "browsers.hint": [
    "The browsers that this hub may work in.",
    "Os navegadores em que este hub pode trabalhar.",
    "Les navigateurs dans lesquels ce hub peut travailler.",
  ],
  "browsers.empty.hint": [
    "Errand works through its extension, in Chrome, Chromium, Edge or Brave.",
    "O Errand funciona por meio da sua extensão, no Chrome, Chromium, Edge ou Brave.",
    "Errand passe par son extension, dans Chrome, Chromium, Edge ou Brave.",
  ],
  "browsers.pair": ["Pair a browser", "Parear um navegador", "Associer un navigateur"],
  "browsers.online": ["Online", "Conectado", "En ligne"],
  "browsers.offline": ["Offline", "Sem conexão", "Hors ligne"],
  "browsers.seen": ["Last seen {time}", "Visto por último: {time}", "Vu pour la dernière fois : {time}"],
  "browsers.version": ["Extension {version}", "Extensão {version}", "Extension {version}"],
  "browsers.rename": ["Rename", "Renomear", "Renommer"],
  "browsers.revoke": ["Revoke", "Revogar", "Révoquer"],
  "browsers.revoke.title": ["Revoke {name}?", "Revogar {name}?", "Révoquer {name} ?"],
  "browsers.revoke.hint": [
    "It is disconnected at once and its tasks end. It needs a new code to come back.",
    "Ele é desconectado na hora e suas tarefas terminam. Para voltar, precisa de um novo código.",
    "Il est déconnecté aussitôt et ses tâches s’arrêtent. Il lui faudra un nouveau code pour revenir.",
  ],
  "pairing.fresh": [
    "If the extension is not installed yet",
    "Se a extensão ainda não está instalada",
    "Si l’extension n’est pas encore installée",
  ],
  "pairing.download": ["Download the extension", "Baixar a extensão", "Télécharger l’extension"],
  "pairing.unzip": [
    "Unzip the download into a folder that you will keep.",
    "Descompacte o arquivo em uma pasta que você vai manter.",
    "Décompressez le fichier dans un dossier que vous garderez.",
  ],
  "pairing.developer": [
    "Open chrome://extensions and turn on Developer mode.",
    "Abra chrome://extensions e ative o Modo do desenvolvedor.",
    "Ouvrez chrome://extensions et activez le Mode développeur.",
  ],
  "pairing.load": [
    "Choose Load unpacked, then that folder. It pairs by itself, once, within a day.",
    "Escolha Carregar sem compactação e essa pasta. Ela se pareia sozinha, uma vez, em até um dia.",
    "Choisissez Charger l’extension non empaquetée, puis ce dossier. Elle s’associe toute seule, une fois, sous un jour.",
  ],
  "pairing.installed": ["If it is already installed", "Se ela já está instalada", "Si elle est déjà installée"],
  "pairing.paste": [
    "Click Errand’s icon in that browser, open the panel and paste this code.",
    "Clique no ícone do Errand nesse navegador, abra o painel e cole este código.",
    "Cliquez sur l’icône d’Errand dans ce navigateur, ouvrez le panneau et collez ce code.",
  ],
  "pairing.expires": [
    "Works once, for another {time}.",
    "Vale uma vez, por mais {time}.",
    "Valable une fois, encore {time}.",
  ],
  "pairing.expired": ["This code has expired.", "Este código expirou.", "Ce code a expiré."],
  "pairing.renew": ["New code", "Novo código", "Nouveau code"],
  "pairing.loopback": [
    "For a browser on another machine, start the hub with --lan.",
    "Para um navegador em outra máquina, inicie o hub com --lan.",
    "Pour un navigateur sur une autre machine, lancez le hub avec --lan.",
  ],
  "pairing.paired": ["{name} is paired.", "{name} foi pareado.", "{name} est associé."],
} as const satisfies Catalogue;
