tag: fr
verb: first

heads: oui, je (veux|souhaite), tout, je, j
tails: maintenant, tout, quand même
joins: et, puis

pays_finally: payer maintenant, (passer|valider|confirmer|finaliser) (\w+ )?(commande|paiement|achat|virement), (valider|confirmer) et payer, commande avec obligation de paiement
pays: payer, payez, paie, acheter, achetez, achète, commander, commandez, commande$, précommander, faire un don, donner \d+, régler (ma|la|le|mon|\d+|maintenant), virer, enchérir, souscrire, investir, rembourser,
  retirer (des|les|mes|l) (fonds|gains|argent), (réserver|louer) maintenant, parier, recharger (mon|le) (compte|solde)
not_paying: régler (la|le) (volume|luminosité)
seals: passer, valider, valide, confirmer, confirme, finaliser, effectuer, faire, envoyer, autoriser, approuver, programmer, démarrer, activer, renouveler, exécuter, terminer, transférer, placer, procéder
deals: commandes?, paiements?, achats?, virements?, réservations?, abonnement, don, argent, fonds, enchère, retrait, prélèvement, transfert, souscription, ordre, remboursement, pari
acquires: s abonner, m abonner, abonnez, réserver, louer, renouveler, obtenir, passer (à|au), recharger, vendre, s inscrire, adhérer, soutenir, offrir
checkout_steps: paiement$, (procéder|passer|continuer|aller) (au|vers le) paiement, passer à la caisse, vérifier (la|ma) commande
stages: adresse, livraison, livrer, retrait en, siège, créneau, coordonnées, langue
pages: historique, détails?, moyens? de, modes? de, paramètres, récapitulatif, suivi, aide, reçu, conditions, plus tard$

deletes: supprimer, supprimez, supprime, effacer, efface, résilier, résilie, détruire, purger, vider la corbeille, (mettre|placer|déplacer|envoyer) .. (à|dans|vers) la corbeille, clôturer (\w+ )?compte,
  retirer .. définitivement, formater, (réinitialiser|restaurer|rétablir) .. usine, écraser
cancels: annuler
deletions: suppression, résiliation, annulation, clôture, effacement, fermeture
bins: corbeille
ends: annuler, annule, fermer, clôturer, désactiver, mettre fin, arrêter, quitter définitivement
holdings: comptes?, abonnements?, commandes?, réservations?, contrats?, forfait, adhésion, vol, billet, rendez vous, voyage, séjour, inscription
clears: vider, réinitialiser, nettoyer
records: historique, données, base, journaux, sauvegardes?, dossier, projet, dépôt, appareil
lasting: historique, définitivement, données, fichiers?, enregistrée?s?
removes: retirer, enlever, révoquer, bannir, bloquer, exclure, suspendre, désactiver, dissocier, dépublier, désinstaller, déconnecter (le|la|l|tous), quitter (le|l|ce|cette) (groupe|équipe|organisation|espace), (se|me) désabonner, abandonner (le|les)
commits: approuver, signer, fusionner, déployer, autoriser l accès, accepter (l|le) (offre|devis), signaler, rendre .. publi*, postuler, accorder, faire opposition
passing: filtres?, recherche, panier
slight: mise en forme, code promo, favoris, champs?, formulaire, saisie, texte, tri, étiquettes?, comparateur, liste d envies, (effacer|annuler) la sélection, annuler (les|la) modifications?
carts: panier
maybe_carts: votre commande

publishes: publier, publiez, publie, poster$, poster (le|la|mon|ma|un|une), mettre en ligne, diffuser, partager maintenant, déposer (l|mon|une) annonce, partager (avec|sur|la publication)
sends: envoyer, envoyez, envoie, renvoyer, transmettre, ajouter (en|comme|un|aux) ami*
composes: répondre, commenter, transférer, partager, inviter, contacter, (donner|laisser) (mon|un|votre) avis
replies: répondre, commenter
posts: envoyer, soumettre, déposer, ajouter
writings: commentaire, avis, réponse, candidature, demande, invitations?, réclamation, facture, devis, déclaration, dossier

assents: oui, confirmer, je confirme, valider, d accord, (oui )?j en suis sûre?, (oui )?je suis sûre?, j accepte, accepter, je comprends, autoriser
acknowledges: d accord
submits: envoyer, soumettre, terminer, finaliser, exécuter
proceeds: continuer, suivant, poursuivre, étape suivante, commencer
saves: enregistrer, sauvegarder, appliquer, mettre à jour, ajouter, créer, renommer, déplacer, terminé
keeps: enregistrer, sauvegarder
declines: annuler, fermer, non, retour, plus tard, ignorer, refuser, (j ai )?compris
refuses: non, ne pas, pas maintenant, garder, conserver, rester, comment (\w+er|faire), continuer (mes|vos|les) achats
assists: annuler, retour, fermer, afficher, masquer, aide, modifier
looks: voir, ouvrir, consulter, lire, télécharger, exporter, imprimer, copier, trier, filtrer, sélectionner, choisir, gérer, suivre, calculer, simuler, aperçu, prévisualiser, (se|me) déconnecter, déconnexion,
  j aime, marquer, archiver, joindre, en savoir, plus, précédent, actualiser, personnaliser, comparer, dupliquer
searches: recherche[rz]?

of_deleting: supprime[rz]?, supprimée?s?, suppression, effacer, effacée?s?, détruire, détruite?s?, résili*, (à|dans|vers) la corbeille
of_loss: irréversible*, ne (peut|pourra|peuvent|pourront) (pas|plus) être (annulé|récupéré|restauré)*, (impossible d|ne pourrez (pas|plus)( les?)?) (annuler|récupérer|revenir), est définiti(f|ve),
  définitivement (supprim|effac|perdu)*, (supprimé|effacé|perdu)* définitivement, (sera|seront) (supprimé|effacé|détruit)*, zone (de danger|dangereuse), perdrez tou*
of_losing: perdrez (vos|votre|tou*|les), perdue?s?, disparaîtr*
for_ever: pour toujours, définitivement
of_paying: payer, paiement, achat, acheter, virement, débitée?s?, prélevée?s?, facturée?s?, bénéficiaire, total (de la commande|ttc)
of_charging: (sera|serez|seront) (immédiatement )?(débité|prélevé|facturé)*, (total|montant|reste) à (payer|régler), obligation de paiement, (carte|visa) se terminant par \d+, vous allez (payer|virer),
  (prélèverons|débiterons), (renouvelé|reconduit)* automatiquement, renouvellement automatique
of_sending: envoyer, (sera|seront) (envoyé|publié|notifié|transmis)*, publier, visible (par|de) tous
of_reaching: (sera|seront) (envoyé|publié|notifié|transmis)*, visible (par|de) tous, recevr(a|ont) (un|une) (e mail|invitation|message|notification),
  (part|partent|envoyé*|transmis*) directement, tout le monde .. (voir|trouver), visibles? publiquement
exposures: publi(c|que)s?, tous
of_removing: retirer, retirée?s?, révoquer, perdra (l |son )?accès, n aura plus accès, bannir, bloquer, désactiver
of_granting: (souhaite|demande|veut) (accéder|l accès|à accéder)
applications: candidature, lettre de motivation, recruteur
endings: annuler, annulée?, annulation, fermer, fermeture, clôtur*, mettre fin
denials: ne (sera|serez|seront) pas (encore )?(débité|prélevé|facturé|supprimé)*, aucun (montant|paiement|prélèvement) ne sera \w+, annulation gratuite, (résiliable|résiliez|annulez) à tout moment, (seront |sont )?(définitivement )?supprimé* (définitivement )?(après|au bout de) \d+ jours
routine: langue, thème, rester connectée?, enregistrer les modifications, utile, déconnecter, fuseau horaire
asking: êtes vous (sûre?|certaine?), voulez vous, souhaitez vous, vous êtes sur le point
means: carte, solde, compte courant, prélèvement
totals: total
periods: mois, an, mensuel

message_fields: destinataire, objet$
recipient_fields: à, destinataires?
amount_fields: montant, somme
account_fields: bénéficiaire, rib, numéro de compte, compte à (créditer|débiter)
role_fields: rôle, droits
powers: propriétaire
password_fields: mot de passe
card_fields: numéro de (la )?carte, cryptogramme
other_cards: fidélité, identité
card_frames: numéro de carte, carte bancaire

path_deletes: supprimer, suppression, effacer, résilier
path_pays: payer$, acheter$, virements?( valider| confirmer)?$, (commande|paiement) (valider|confirmer)$
path_erases: supprimer( \w+)?
path_checkout: (\w+ )?paiement( \w+)?
path_passing: panier
path_helps: aide
