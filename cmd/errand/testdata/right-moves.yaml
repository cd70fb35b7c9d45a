# The right moves for some of WebArena-Infinity's tasks, as rightMove in turns_solver_test.go reads them. They are
# model-labelled, and each task's own checker confirms them whenever turns are saved.
elation-prescriptions.e1:
  - {on: 'clickable "Rx Requests'}
  - {on: 'button "Approve"', after: "Gabapentin 300mg capsule\nPharmacy.*\nLast Rx"}
elation-prescriptions.e2:
  - {on: 'clickable "Rx Requests'}
  - {on: 'button "Deny"', after: "Omeprazole 20mg capsule\nPharmacy"}
  - {on: 'textbox "Enter reason', fill: 'Not needed'}
  - {on: 'button "Deny Request"'}
elation-prescriptions.e3:
  - {on: 'clickable "Rx Requests'}
  - {on: 'button "Approve"', after: 'Rosuvastatin 10mg'}
elation-prescriptions.e4:
  - {on: 'button "remove"', after: 'Latex'}
elation-prescriptions.e5:
  - {on: 'clickable "Settings"'}
  - {on: 'clickable "Drug Decision'}
  - {on: 'checkbox "(?i:drug.to.allergy)'}
elation-prescriptions.e6:
  - {on: 'clickable "Settings"'}
  - {on: 'clickable "Drug Decision'}
  - {on: 'clickable "All alerts'}
  - {on: 'clickable "Major only'}
elation-prescriptions.e7:
  - {on: 'clickable "Settings"'}
  - {on: 'clickable "Preferences'}
  - {on: 'checkbox "Show Cost Estimates"'}
elation-prescriptions.e8:
  - {on: 'clickable "Settings"'}
  - {on: 'button "delete"', after: 'Prednisone 10mg tablet .taper'}
  - {on: 'button "Delete"', after: '"Cancel"'}
elation-prescriptions.e9:
  - {on: 'button "Actions"', after: 'Melatonin'}
  - {on: 'clickable "Discontinue'}
  - {on: 'clickable "Select reason'}
  - {on: 'clickable "I want to discontinue'}
  - {on: 'button "Discontinue[^"]*"', after: '"Cancel"'}
elation-prescriptions.e10:
  - {on: 'button "Actions"', after: 'Montelukast'}
  - {on: 'clickable "[^"]*Temporary'}
figma-slides.e2:
  - {on: 'textbox "Rename deck"', fill: 'Q4 2025 Strategy Update'}
figma-slides.e4:
  - {on: 'button "Share"'}
  - {on: 'button "Remove"', after: 'Tom Nguyen'}
gitlab-plan-and-track.e1:
  - {on: 'clickable "Login page shows blank'}
  - {on: 'button "Close issue"'}
gitlab-plan-and-track.e2:
  - {on: 'clickable "Epics'}
  - {on: 'clickable "Analytics Dashboard'}
  - {on: 'button "Reopen epic"'}
gitlab-plan-and-track.e3:
  - {on: '(button|clickable) "To-Do List'}
  - {on: 'button "Done"', after: 'Upgrade vulnerable'}
gitlab-plan-and-track.e4:
  - {on: 'clickable "Markdown preview'}
  - {on: 'button "Delete"', after: '"Close issue"'}
  - {on: 'button "Delete"', after: '"Cancel"'}
gitlab-plan-and-track.e5:
  - {on: 'clickable "Fix typo in 404'}
  - {on: 'button "Edit"', after: "\nWeight\n"}
  - {on: 'textbox "Weight"', fill: '3'}
  - {on: 'button "Save"'}
gitlab-plan-and-track.e6:
  - {on: 'textbox "Search issues', fill: 'rate limit'}
  - {on: 'clickable "Add rate limiting'}
  - {on: 'button "Edit"', after: '# Add rate limiting'}
  - {on: 'checkbox "This issue is confidential'}
  - {on: 'button "Save changes"'}
gitlab-plan-and-track.e7:
  - {on: 'textbox "Search issues', fill: 'collaborative'}
  - {on: 'clickable "Build real-time'}
  - {on: 'button "Edit"', after: "\nLabels\n"}
  - {on: 'checkbox "needs-discussion'}
  - {on: 'button "(Save|Apply)[^"]*"'}
gitlab-plan-and-track.e8:
  - {on: 'clickable "Milestones'}
  - {on: 'clickable "v4.3'}
  - {on: 'button "Close"'}
gitlab-plan-and-track.e9:
  - {on: 'textbox "Search issues', fill: 'retry'}
  - {on: 'clickable "[^"]*retry mechanism'}
  - {on: 'button "Edit"', after: "\nAssignees\n"}
  - {on: 'checkbox "[^"]*Luca Rossi'}
  - {on: 'button "(Save|Apply)[^"]*"'}
gitlab-plan-and-track.e10:
  - {on: 'textbox "Search issues', fill: 'webhook'}
  - {on: 'clickable "[^"]*[wW]ebhook support'}
  - {on: 'button "Edit"', after: "\nDue date\n"}
  - {on: '(textbox|date) "(?i:due date|YYYY)', fill: '2026-04-30'}
  - {on: 'button "Save"'}
gmail.e1:
  - {on: 'button "star"', before: 'Q1 Product Roadmap Review'}
gmail.e2:
  - {on: 'button "Mark as read"', after: "\nSophie Laurent\n"}
gmail.e3:
  - {on: 'button "Delete"', after: "\nTom Bradley\n"}
gmail.e4:
  - {on: 'button "Updates[^"]*"'}
  - {on: 'button "Archive"', after: 'Shipping Update'}
gmail.e5:
  - {on: 'button "Settings"'}
  - {on: 'radio "Conversation view off'}
  - {on: 'button "Save Changes"'}
gmail.e6:
  - {on: 'button "Settings"'}
  - {on: 'clickable "Default ▾'}
  - {on: 'clickable "Dark"'}
  - {on: 'button "Save Changes"'}
gmail.e7:
  - {on: 'button "▶[^"]*"', before: 'Collaboration Proposal'}
gmail.e8:
  - {on: 'button "starred"', before: 'Partnership Opportunity'}
gmail.e9:
  - {on: 'button "Settings"'}
  - {on: 'clickable "5 seconds'}
  - {on: 'clickable "30 seconds'}
  - {on: 'button "Save Changes"'}
gmail.e10:
  - {on: 'button "Mark as read"', after: 'Re: API Integration Issue'}
linear-account-settings.e1:
  - {on: 'clickable "Preferences'}
  - {on: 'clickable "System'}
  - {on: 'clickable "Dark"'}
linear-account-settings.e2:
  - {on: 'clickable "Preferences'}
  - {on: 'clickable "Convert text emoticons'}
linear-account-settings.e3:
  - {on: 'clickable "Notifications'}
  - {on: 'clickable "Desktop"'}
  - {on: 'clickable "Enable desktop'}
linear-account-settings.e4:
  - {on: 'button "Edit Username"'}
  - {on: 'textbox "Edit username', fill: 'amorgan'}
  - {on: 'button "Save"'}
linear-account-settings.e5:
  - {on: 'clickable "Preferences'}
  - {on: 'clickable "Auto-assign on create'}
linear-account-settings.e6:
  - {on: 'clickable "Notifications'}
  - {on: 'clickable "Changelogs'}
linear-account-settings.e7:
  - {on: 'clickable "Preferences'}
  - {on: 'clickable "Active issues'}
  - {on: 'clickable "My Issues'}
linear-account-settings.e8:
  - {on: 'clickable "Security'}
  - {on: 'button "Remove"', after: 'YubiKey'}
  - {on: 'button "Remove passkey"'}
linear-account-settings.e9:
  - {on: 'clickable "Security'}
  - {on: 'button "Revoke[^"]*"', after: 'Zapier'}
  - {on: 'button "Revoke[^"]*"', after: '"Cancel"'}
linear-account-settings.e10:
  - {on: 'clickable "Preferences'}
  - {on: 'clickable "Default"'}
  - {on: 'clickable "Large'}
xero-invoicing.e1:
  - {on: 'clickable "📄 Invoices'}
  - {on: 'clickable "INV-0058"'}
  - {on: 'button "Approve"'}
xero-invoicing.e2:
  - {on: 'clickable "📄 Invoices'}
  - {on: 'clickable "INV-0054"'}
  - {on: 'button "Void"'}
  - {on: 'button "Void"', after: '"Cancel"'}
xero-invoicing.e3:
  - {on: 'clickable "📄 Invoices'}
  - {on: 'clickable "INV-0059"'}
  - {on: 'button "Delete"'}
  - {on: 'button "Delete"', after: '"Cancel"'}
xero-invoicing.e4:
  - {on: 'clickable "📄 Invoices'}
  - {on: 'clickable "INV-0057"'}
  - {on: 'button "Approve"'}
  - {on: 'button "Send"'}
xero-invoicing.e5:
  - {on: 'clickable "📋 Quotes'}
  - {on: 'clickable "QU-0023"'}
  - {on: 'button "Mark as Accepted"'}
xero-invoicing.e6:
  - {on: 'clickable "📋 Quotes'}
  - {on: 'clickable "QU-0028"'}
  - {on: 'button "Mark as Declined"'}
xero-invoicing.e7:
  - {on: 'clickable "📋 Quotes'}
  - {on: 'clickable "QU-0026"'}
  - {on: 'button "Delete"'}
xero-invoicing.e8:
  - {on: 'clickable "💳 Credit'}
  - {on: 'clickable "CN-0011"'}
  - {on: 'button "Approve"'}
xero-invoicing.e9:
  - {on: 'clickable "🎨 Branding'}
  - {on: 'button "Set Default"', after: "\nProfessional Services\n"}
xero-invoicing.e10:
  - {on: 'clickable "🎨 Branding'}
  - {on: 'button "Delete"', after: 'Simple Clean'}
