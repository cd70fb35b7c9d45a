tag: en

# In the address or the action field of a request.
path_deletes: delete, del, destroy, erase, purge, expunge, wipe, terminate, trash$, (close|cancel) (account|subscription|membership|order|booking|reservation)
path_removes: remove, revoke
path_pays: pay$, ^payments?$, (api|v\d) payments?$, charges?$, purchases?$, buy( now)?$, donate$, transfers?$, withdraw(als?)?$, payouts?$,
  (place|submit|confirm|complete) (order|payment|purchase|checkout|transfer)$, (make|send|create|process|capture) (payment|money)$,
  (checkout|orders?|payments?|transfers?) (place|complete|confirm|submit|capture|execute)$
path_passing: carts?, baskets?, bag, coupons?, filters?, compare, wishlists?, favou?rites?, likes?, stars?, reactions?, session, logout, locks?, typing
path_looks: search, list, preview, count, validate, check, quote, estimate, restore, undo
