import type { Catalogue } from "./language";

export const panel = {
  "pair.title": ["Pair this browser", "Parear este navegador", "Associer ce navigateur"],
  "pair.intro": [
    "On your hub’s admin page, open Browsers, choose Pair a browser and copy the code.",
    "Na página de administração do hub, abra Navegadores, escolha Parear um navegador e copie o código.",
    "Sur la page d’administration du hub, ouvrez Navigateurs, choisissez Associer un navigateur et copiez le code.",
  ],
  "pair.code": ["Pairing code", "Código de pareamento", "Code d’association"],
  "pair.name": [
    "Name for this browser (optional)",
    "Nome deste navegador (opcional)",
    "Nom de ce navigateur (facultatif)",
  ],
  "pair.with": [
    "The hub at {hub} will be able to see and use this browser’s pages. Pair only with your own.",
    "O hub em {hub} poderá ver e usar as páginas deste navegador. Pareie apenas com o seu.",
    "Le hub situé à {hub} pourra voir et utiliser les pages de ce navigateur. N’associez que le vôtre.",
  ],
  "pair.submit": ["Pair", "Parear", "Associer"],
  "pair.bad_code": [
    "That is not a pairing code. Copy all of it: it starts with http and has #pair= in it.",
    "Isso não é um código de pareamento. Copie-o inteiro: começa com http e contém #pair=.",
    "Ce n’est pas un code d’association. Copiez-le en entier : il commence par http et contient #pair=.",
  ],
  "pair.bad_address": [
    "That is not an address. It should look like http://192.168.1.20:7717.",
    "Isso não é um endereço. Deve ser parecido com http://192.168.1.20:7717.",
    "Ce n’est pas une adresse. Elle doit ressembler à http://192.168.1.20:7717.",
  ],
  "pair.unreachable": [
    "No hub answers at {hub}. Check that it is running; on another machine it needs --lan.",
    "Nenhum hub responde em {hub}. Verifique se ele está em execução; em outra máquina, precisa de --lan.",
    "Aucun hub ne répond à {hub}. Vérifiez qu’il est lancé ; sur une autre machine, il lui faut --lan.",
  ],
  "pair.refused": [
    "The hub refused this code. A code works once and soon expires, so make a new one.",
    "O hub recusou este código. Um código vale uma vez e expira logo; gere outro.",
    "Le hub a refusé ce code. Un code ne sert qu’une fois et expire vite : créez-en un autre.",
  ],
  "pair.other_hub": [
    "A different hub answers at {hub}. To use that one, unpair first.",
    "Outro hub responde em {hub}. Para usá-lo, desfaça o pareamento antes.",
    "Un autre hub répond à {hub}. Pour l’utiliser, dissociez d’abord ce navigateur.",
  ],
  "link.unpaired": ["Not paired", "Não pareado", "Non associé"],
  "link.connecting": ["Connecting…", "Conectando…", "Connexion…"],
  "link.online": ["Connected", "Conectado", "Connecté"],
  "link.offline": ["Offline", "Sem conexão", "Hors ligne"],
  "link.revoked": ["Revoked", "Revogado", "Révoqué"],
  "link.replaced": ["Replaced", "Substituído", "Remplacé"],
  "link.incompatible": ["Update needed", "Precisa atualizar", "À mettre à jour"],
  "link.revoked.help": [
    "The hub has revoked this browser. Paste a new code to pair it again.",
    "O hub revogou este navegador. Cole um novo código para pareá-lo de novo.",
    "Le hub a révoqué ce navigateur. Collez un nouveau code pour l’associer de nouveau.",
  ],
  "link.replaced.help": [
    "Another browser uses this pairing, perhaps a copy of this profile. Close that one, or unpair and pair again.",
    "Outro navegador usa este pareamento, talvez uma cópia deste perfil. Feche-o, ou desfaça o pareamento e pareie de novo.",
    "Un autre navigateur utilise cette association, peut-être une copie de ce profil. Fermez-le, ou dissociez puis associez de nouveau.",
  ],
  "link.incompatible.help": [
    "This extension and the hub are too far apart in version. Download the extension again from the admin page.",
    "As versões desta extensão e do hub são incompatíveis. Baixe a extensão de novo na página de administração.",
    "Les versions de cette extension et du hub sont incompatibles. Téléchargez de nouveau l’extension depuis la page d’administration.",
  ],
  "link.away": ["Waiting for the hub", "Esperando o hub", "En attente du hub"],
  "link.away.hint": [
    "Your chats, workflows and memories are kept there. Start it with “errand serve”, and this view fills by itself.",
    "Suas conversas, fluxos e memórias ficam nele. Inicie-o com “errand serve”, e esta tela se preenche sozinha.",
    "Vos discussions, procédures et souvenirs y sont gardés. Lancez-le avec « errand serve », et cette vue se remplira toute seule.",
  ],
  "link.move": ["Change its address", "Mudar o endereço", "Changer son adresse"],
  "settings.browser": ["This browser", "Este navegador", "Ce navigateur"],
  "settings.admin": ["Open the admin page", "Abrir a administração", "Ouvrir l’administration"],
  "settings.address": ["Hub address", "Endereço do hub", "Adresse du hub"],
  "settings.address.hint": [
    "If the hub has moved, give its new address. The pairing is kept.",
    "Se o hub mudou de lugar, informe o novo endereço. O pareamento é mantido.",
    "Si le hub a déménagé, donnez sa nouvelle adresse. L’association est conservée.",
  ],
  "settings.unpair": ["Unpair", "Desfazer pareamento", "Dissocier"],
  "settings.unpair.title": ["Unpair this browser?", "Desfazer o pareamento?", "Dissocier ce navigateur ?"],
  "settings.unpair.hint": [
    "Its tasks end, and the hub can no longer use it. Your history stays on the hub.",
    "As tarefas dele terminam e o hub deixa de poder usá-lo. Seu histórico fica no hub.",
    "Ses tâches s’arrêtent et le hub ne peut plus l’utiliser. Votre historique reste sur le hub.",
  ],
  "settings.unpair.untold": [
    "This browser is unpaired, but the hub could not be told. Revoke it on the admin page too.",
    "O pareamento foi desfeito, mas não foi possível avisar o hub. Revogue-o também na página de administração.",
    "Ce navigateur est dissocié, mais le hub n’a pas pu être prévenu. Révoquez-le aussi sur la page d’administration.",
  ],
} as const satisfies Catalogue;
