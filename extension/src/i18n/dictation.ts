import type { Catalogue } from "./language";

export const dictation = {
  dictate: ["Dictate", "Ditar", "Dicter"],
  "dictate.listening": ["Listening…", "Ouvindo…", "J’écoute…"],
  "dictate.remote.title": [
    "Use the browser’s speech service?",
    "Usar o serviço de voz do navegador?",
    "Utiliser le service vocal du navigateur ?",
  ],
  "dictate.remote.hint": [
    "This browser cannot recognise your language on this device. While you dictate, it sends the sound to its maker: for Chrome, to Google.",
    "Este navegador não reconhece seu idioma neste aparelho. Enquanto você dita, ele envia o som ao fabricante: no caso do Chrome, ao Google.",
    "Ce navigateur ne reconnaît pas votre langue sur cet appareil. Pendant la dictée, il envoie le son à son éditeur : Google, pour Chrome.",
  ],
  "dictate.remote.agree": ["Use it", "Usar", "L’utiliser"],
  "dictate.remote.setting": [
    "Dictation may send my voice to the browser’s maker",
    "O ditado pode enviar minha voz ao fabricante do navegador",
    "La dictée peut envoyer ma voix à l’éditeur du navigateur",
  ],
  "dictate.not-allowed": [
    "Errand may not use the microphone.",
    "O Errand não tem permissão para usar o microfone.",
    "Errand n’a pas accès au micro.",
  ],
  "dictate.audio-capture": [
    "No microphone was found. Connect one and try again.",
    "Nenhum microfone foi encontrado. Conecte um e tente de novo.",
    "Aucun micro n’a été trouvé. Branchez-en un et réessayez.",
  ],
  "dictate.no-speech": [
    "Nothing was heard. Check the microphone and try again.",
    "Nada foi ouvido. Verifique o microfone e tente de novo.",
    "Rien n’a été entendu. Vérifiez le micro et réessayez.",
  ],
  "dictate.failed": [
    "This browser’s speech service does not answer. Your system’s own dictation works in the field too.",
    "O serviço de voz deste navegador não responde. O ditado do seu sistema também funciona no campo.",
    "Le service vocal de ce navigateur ne répond pas. La dictée de votre système fonctionne aussi dans le champ.",
  ],
  "microphone.title": ["Allow the microphone", "Permitir o microfone", "Autoriser le micro"],
  "microphone.intro": [
    "Errand listens only while its Dictate button is on.",
    "O Errand só ouve enquanto o botão Ditar está ligado.",
    "Errand n’écoute que lorsque son bouton Dicter est activé.",
  ],
  "microphone.allowed": [
    "Allowed. Close this tab and press Dictate again.",
    "Permitido. Feche esta aba e aperte Ditar de novo.",
    "Autorisé. Fermez cet onglet et appuyez de nouveau sur Dicter.",
  ],
  "microphone.refused": [
    "The microphone is blocked. Allow it by the icon in the address bar, and reload this tab.",
    "O microfone está bloqueado. Permita-o pelo ícone na barra de endereço e recarregue esta aba.",
    "Le micro est bloqué. Autorisez-le par l’icône de la barre d’adresse, puis rechargez cet onglet.",
  ],
} as const satisfies Catalogue;
