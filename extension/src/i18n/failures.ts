// The hub's failures, by their codes: "error" names one, "advice" says what to do, "refusal" stands for a request's.
import type { Catalogue } from "./language";

const rephrase = [
  "Put the goal another way, or try a stronger model.",
  "Reformule o objetivo ou tente um modelo mais forte.",
  "Reformulez l’objectif, ou essayez un modèle plus puissant.",
] as const;
const goOn = [
  "You can let the task go on.",
  "Você pode deixar a tarefa continuar.",
  "Vous pouvez laisser la tâche continuer.",
] as const;
const later = [
  "Wait a little, then let the task go on.",
  "Espere um pouco e deixe a tarefa continuar.",
  "Patientez un peu, puis laissez la tâche continuer.",
] as const;
const otherModel = [
  "Try another model, or the other tool mode.",
  "Tente outro modelo ou o outro modo de ferramentas.",
  "Essayez un autre modèle, ou l’autre mode d’outils.",
] as const;
const mend = [
  "Open the workflow and mend that step, or record it again.",
  "Abra o fluxo e corrija esse passo, ou grave-o de novo.",
  "Ouvrez la procédure et corrigez cette étape, ou enregistrez-la de nouveau.",
] as const;

export const failures = {
  "error.step_limit": [
    "The step limit was reached",
    "O limite de passos foi atingido",
    "La limite d’étapes est atteinte",
  ],
  "error.stuck": ["The model got stuck", "O modelo ficou travado", "Le modèle tourne en rond"],
  "error.no_answer": ["Nobody answered in time", "Ninguém respondeu a tempo", "Personne n’a répondu à temps"],
  "error.no_tab": ["The task has no tab", "A tarefa ficou sem aba", "La tâche n’a pas d’onglet"],
  "error.browser_offline": [
    "The browser stayed offline",
    "O navegador ficou sem conexão",
    "Le navigateur est resté hors ligne",
  ],
  "error.browser_revoked": ["The browser was revoked", "O navegador foi revogado", "Le navigateur a été révoqué"],
  "error.no_backend": ["The backend was removed", "O backend foi removido", "Le backend a été retiré"],
  "error.storage": ["The hub could not save", "O hub não conseguiu salvar", "Le hub n’a pas pu enregistrer"],
  "error.internal": ["The hub failed", "O hub falhou", "Le hub a échoué"],
  "error.auth": ["The backend refused the key", "O backend recusou a chave", "Le backend a refusé la clé"],
  "error.rate_limited": [
    "The backend’s limit was reached",
    "O limite do backend foi atingido",
    "La limite du backend est atteinte",
  ],
  "error.context_overflow": [
    "The model’s context is too small",
    "O contexto do modelo é pequeno demais",
    "Le contexte du modèle est trop petit",
  ],
  "error.model_not_found": [
    "The backend lacks that model",
    "O backend não tem esse modelo",
    "Le backend n’a pas ce modèle",
  ],
  "error.loading": ["The model is still loading", "O modelo ainda está carregando", "Le modèle se charge encore"],
  "error.tunnel_offline": ["The tunnel is offline", "O túnel está fora do ar", "Le tunnel est hors ligne"],
  "error.unreachable": ["The backend does not answer", "O backend não responde", "Le backend ne répond pas"],
  "error.timeout": ["The model took too long", "O modelo demorou demais", "Le modèle a mis trop de temps"],
  "error.host_refused": ["The backend refused the hub", "O backend recusou o hub", "Le backend a refusé le hub"],
  "error.tools_unsupported": [
    "The model cannot call tools",
    "O modelo não chama ferramentas",
    "Le modèle n’appelle pas d’outils",
  ],
  "error.truncated": [
    "The model’s reply was cut off",
    "A resposta do modelo foi cortada",
    "La réponse du modèle a été coupée",
  ],
  "error.bad_reply": [
    "The model’s reply was unusable",
    "A resposta do modelo não serviu",
    "La réponse du modèle est inutilisable",
  ],
  "error.server_error": [
    "The backend reported an error",
    "O backend informou um erro",
    "Le backend a signalé une erreur",
  ],

  "advice.step_limit": goOn,
  "advice.stuck": rephrase,
  "advice.no_answer": goOn,
  "advice.no_tab": [
    "Bring the page to the front, and let the task go on there.",
    "Traga a página para a frente e deixe a tarefa continuar nela.",
    "Mettez la page au premier plan, et laissez-y la tâche continuer.",
  ],
  "advice.browser_offline": [
    "Open it, and let the task go on.",
    "Abra-o e deixe a tarefa continuar.",
    "Ouvrez-le, et laissez la tâche continuer.",
  ],
  "advice.browser_revoked": [
    "Pair it again to use it.",
    "Pareie-o de novo para usá-lo.",
    "Associez-le de nouveau pour l’utiliser.",
  ],
  "advice.no_backend": [
    "Choose another model, and run it again.",
    "Escolha outro modelo e execute de novo.",
    "Choisissez un autre modèle, et relancez.",
  ],
  "advice.storage": [
    "Free some room on the hub’s disk, and let the task go on.",
    "Libere espaço no disco do hub e deixe a tarefa continuar.",
    "Libérez de la place sur le disque du hub, et laissez la tâche continuer.",
  ],
  "advice.internal": ["The hub’s log says why.", "O log do hub diz o motivo.", "Le journal du hub en donne la raison."],
  "advice.blocked": [
    "Your lists of sites and your limits are under Settings.",
    "Suas listas de sites e seus limites ficam em Ajustes.",
    "Vos listes de sites et vos limites sont dans Réglages.",
  ],
  "advice.auth": [
    "Give the backend a valid key.",
    "Informe uma chave válida no backend.",
    "Donnez une clé valide au backend.",
  ],
  "advice.rate_limited": [
    "Wait a little, or check your credit with the provider.",
    "Espere um pouco ou confira seu crédito no provedor.",
    "Patientez un peu, ou vérifiez votre crédit chez le fournisseur.",
  ],
  "advice.context_overflow": [
    "Give the model a larger context, or shorten the goal.",
    "Dê um contexto maior ao modelo ou encurte o objetivo.",
    "Agrandissez le contexte du modèle, ou raccourcissez l’objectif.",
  ],
  "advice.model_not_found": [
    "Choose a model from the backend’s list.",
    "Escolha um modelo da lista do backend.",
    "Choisissez un modèle dans la liste du backend.",
  ],
  "advice.loading": later,
  "advice.tunnel_offline": [
    "Start the tunnel again, and give the backend its new address.",
    "Reinicie o túnel e informe o novo endereço no backend.",
    "Relancez le tunnel, et donnez sa nouvelle adresse au backend.",
  ],
  "advice.unreachable": [
    "Check that its server is running, and that its address is right.",
    "Verifique se o servidor está em execução e se o endereço está certo.",
    "Vérifiez que son serveur est lancé et que son adresse est juste.",
  ],
  "advice.timeout": [
    "Raise the backend’s time limit, or use a smaller model.",
    "Aumente o tempo limite do backend ou use um modelo menor.",
    "Allongez le délai du backend, ou prenez un modèle plus petit.",
  ],
  "advice.host_refused": [
    "Let the model’s server accept requests under that address.",
    "Faça o servidor do modelo aceitar pedidos nesse endereço.",
    "Faites accepter cette adresse par le serveur du modèle.",
  ],
  "advice.tools_unsupported": otherModel,
  "advice.truncated": [
    "Raise the backend’s reply limit or its context.",
    "Aumente o limite de resposta ou o contexto do backend.",
    "Augmentez la limite de réponse ou le contexte du backend.",
  ],
  "advice.bad_reply": otherModel,
  "advice.server_error": later,
  "advice.target_not_found": mend,
  "advice.target_ambiguous": mend,
  "advice.step_failed": mend,
  "advice.effect_missing": mend,
  "advice.logged_out": [
    "Log in to the site, and let the task go on.",
    "Entre no site e deixe a tarefa continuar.",
    "Connectez-vous au site, et laissez la tâche continuer.",
  ],
  "advice.secret_missing": ["Add it under Settings.", "Adicione-o em Ajustes.", "Ajoutez-le dans Réglages."],
  "advice.bad_page": [
    "Check the address, and the part that is watched.",
    "Confira o endereço e a parte observada.",
    "Vérifiez l’adresse et la partie surveillée.",
  ],
  "advice.download": [
    "Look for the file in the browser’s downloads.",
    "Procure o arquivo nos downloads do navegador.",
    "Cherchez le fichier dans les téléchargements du navigateur.",
  ],
  "advice.waiting_backend": [
    "The task goes on by itself once the model answers.",
    "A tarefa continua sozinha quando o modelo responder.",
    "La tâche reprendra toute seule dès que le modèle répondra.",
  ],

  "refusal.no_model": [
    "No model is set up. Start Ollama, LM Studio or llama-server on the hub’s machine, or add a backend on the admin page.",
    "Nenhum modelo está configurado. Inicie o Ollama, o LM Studio ou o llama-server na máquina do hub, ou adicione um backend na administração.",
    "Aucun modèle n’est configuré. Lancez Ollama, LM Studio ou llama-server sur la machine du hub, ou ajoutez un backend dans l’administration.",
  ],
  "refusal.no_default_backend": [
    "No backend is the default. Choose one on the admin page.",
    "Nenhum backend é o padrão. Escolha um na administração.",
    "Aucun backend n’est choisi par défaut. Choisissez-en un dans l’administration.",
  ],
  "refusal.no_backend": [
    "The task’s backend has been removed. Start a new task.",
    "O backend da tarefa foi removido. Inicie outra tarefa.",
    "Le backend de la tâche a été retiré. Lancez une nouvelle tâche.",
  ],
  "refusal.already_answered": [
    "It has already been answered, or has expired.",
    "Isso já foi respondido ou expirou.",
    "La demande a déjà reçu une réponse, ou a expiré.",
  ],
  "refusal.not_listening": [
    "The task could no longer take this. Send it again as a follow-up.",
    "A tarefa já não pôde receber isto. Envie de novo, como continuação.",
    "La tâche ne pouvait plus en tenir compte. Renvoyez-le comme une suite.",
  ],
  "refusal.401": [
    "That is wrong, or has expired.",
    "Isso está errado ou expirou.",
    "C’est incorrect, ou cela a expiré.",
  ],
  "refusal.403": ["That is not allowed from here.", "Isso não é permitido daqui.", "Ce n’est pas permis d’ici."],
  "refusal.404": ["That no longer exists.", "Isso não existe mais.", "Cela n’existe plus."],
  "refusal.409": ["That cannot be done now.", "Não é possível fazer isso agora.", "C’est impossible pour l’instant."],
  "refusal.413": ["That is too large.", "Isso é grande demais.", "C’est trop volumineux."],
  "refusal.422": ["A value was not accepted.", "Um valor não foi aceito.", "Une valeur a été refusée."],
  "refusal.500": ["The hub failed.", "O hub falhou.", "Le hub a échoué."],
  "refusal.502": ["The backend failed.", "O backend falhou.", "Le backend a échoué."],
  "hub.detail": ["In the hub’s words:", "Detalhe, em inglês:", "Détail, en anglais :"],
} as const satisfies Catalogue;
