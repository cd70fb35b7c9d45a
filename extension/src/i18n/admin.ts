import type { Catalogue } from "./language";

export const admin = {
  "setup.title": ["Welcome to Errand", "Boas-vindas ao Errand", "Bienvenue dans Errand"],
  "setup.intro": [
    "Choose a name and a password for this hub’s first admin.",
    "Escolha um nome e uma senha para o primeiro administrador deste hub.",
    "Choisissez un nom et un mot de passe pour le premier administrateur de ce hub.",
  ],
  "setup.noLink": [
    "This hub has no admin yet. Open the link that errand serve printed in its terminal or log. If it has expired, restart the hub for a new one.",
    "Este hub ainda não tem administrador. Abra o link que o errand serve mostrou no terminal ou no log. Se expirou, reinicie o hub para obter outro.",
    "Ce hub n’a pas encore d’administrateur. Ouvrez le lien qu’errand serve a affiché dans son terminal ou son journal. S’il a expiré, relancez le hub pour en obtenir un autre.",
  ],
  "setup.submit": ["Create the admin", "Criar o administrador", "Créer l’administrateur"],
  "setup.password.hint": ["At least 8 characters.", "Pelo menos 8 caracteres.", "Au moins 8 caractères."],
  "setup.refused": [
    "This link has expired or has been used. Restart the hub for a new one.",
    "Este link expirou ou já foi usado. Reinicie o hub para obter outro.",
    "Ce lien a expiré ou a déjà servi. Relancez le hub pour en obtenir un autre.",
  ],
  "join.intro": [
    "Choose your password for this hub.",
    "Escolha a sua senha para este hub.",
    "Choisissez votre mot de passe pour ce hub.",
  ],
  "join.name.hint": [
    "Leave it empty to keep the name that you were given.",
    "Deixe em branco para manter o nome que você recebeu.",
    "Laissez vide pour garder le nom qui vous a été donné.",
  ],
  "join.submit": ["Set the password", "Definir a senha", "Définir le mot de passe"],
  "join.refused": [
    "This link has expired or has been used. Ask an admin for a new one.",
    "Este link expirou ou já foi usado. Peça outro a um administrador.",
    "Ce lien a expiré ou a déjà servi. Demandez-en un autre à un administrateur.",
  ],
  "login.submit": ["Log in", "Entrar", "Se connecter"],
  "login.password": ["Password", "Senha", "Mot de passe"],
  "login.show": ["Show the password", "Mostrar a senha", "Afficher le mot de passe"],
  "login.refused": [
    "The name or the password is wrong.",
    "O nome ou a senha estão errados.",
    "Le nom ou le mot de passe est incorrect.",
  ],
  logout: ["Log out", "Sair", "Se déconnecter"],
  "code.title": ["This is a pairing code", "Isto é um código de pareamento", "Ceci est un code d’association"],
  "code.intro": [
    "Copy it. In the browser that you want to pair, click Errand’s icon, open the panel and paste it there.",
    "Copie-o. No navegador que você quer parear, clique no ícone do Errand, abra o painel e cole-o lá.",
    "Copiez-le. Dans le navigateur à associer, cliquez sur l’icône d’Errand, ouvrez le panneau et collez-le.",
  ],
  "home.todo": ["Let’s get Errand ready", "Vamos preparar o Errand", "Préparons Errand"],
  "home.hint": [
    "Errand runs errands in your own browser, with your own model.",
    "O Errand faz tarefas no seu próprio navegador, com o seu próprio modelo.",
    "Errand fait vos démarches dans votre propre navigateur, avec votre propre modèle.",
  ],
  "home.model": ["Connect a model", "Conecte um modelo", "Connectez un modèle"],
  "home.model.done": [
    "Tasks use {model}, on {name}.",
    "As tarefas usam {model}, em {name}.",
    "Les tâches utilisent {model}, sur {name}.",
  ],
  "home.browser": ["Pair a browser", "Pareie um navegador", "Associez un navigateur"],
  "home.browser.done": [
    "Online: {online} of {all}.",
    "Conectados: {online} de {all}.",
    "En ligne : {online} sur {all}.",
  ],
  "home.task": ["Give it a goal", "Dê um objetivo", "Donnez-lui un objectif"],
  "home.task.hint": [
    "Click Errand’s icon in a paired browser and open the panel, or chat from here.",
    "Clique no ícone do Errand em um navegador pareado e abra o painel, ou converse por aqui.",
    "Cliquez sur l’icône d’Errand dans un navigateur associé et ouvrez le panneau, ou discutez ici.",
  ],
  "home.manage": ["Manage", "Gerenciar", "Gérer"],
  "home.chat": ["Open the chat", "Abrir a conversa", "Ouvrir la discussion"],
  "defaults.hint": [
    "What a task starts with, unless you choose otherwise in the chat.",
    "Como uma tarefa começa, salvo outra escolha na conversa.",
    "Les réglages de départ d’une tâche, sauf autre choix dans la discussion.",
  ],
  "defaults.mode": ["Default mode", "Modo padrão", "Mode par défaut"],
  "defaults.steps": ["Step limit", "Limite de passos", "Limite d’étapes"],
  "defaults.steps.hint": [
    "Model turns in one task. At the limit, you can let it go on.",
    "Turnos do modelo em uma tarefa. No limite, você pode deixá-la continuar.",
    "Tours du modèle dans une tâche. À la limite, vous pouvez la laisser continuer.",
  ],
} as const satisfies Catalogue;
