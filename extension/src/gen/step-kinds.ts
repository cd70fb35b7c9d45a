// Generated from the hub's Go by `make generate`.
export const stepKinds = [
  {
    "kind": "click",
    "words": "click {target}",
    "target": "required",
    "commits": true
  },
  {
    "kind": "double_click",
    "words": "double-click {target}",
    "target": "required",
    "commits": true
  },
  {
    "kind": "right_click",
    "words": "right-click {target}",
    "target": "required",
    "commits": true
  },
  {
    "kind": "middle_click",
    "words": "middle-click {target}",
    "target": "required",
    "commits": true
  },
  {
    "kind": "fill",
    "words": "enter {value} in {target}",
    "target": "required",
    "value": "optional"
  },
  {
    "kind": "select",
    "words": "choose {value} in {target}",
    "target": "required",
    "value": "optional"
  },
  {
    "kind": "press",
    "words": "press {value}",
    "target": "optional",
    "value": "required",
    "commits": true
  },
  {
    "kind": "hover",
    "words": "point at {target}",
    "target": "required"
  },
  {
    "kind": "drag",
    "words": "drag {target} to {to}",
    "target": "required",
    "to": "required",
    "commits": true
  },
  {
    "kind": "upload",
    "words": "upload {value} to {target}",
    "target": "required",
    "value": "required"
  },
  {
    "kind": "scroll",
    "words": "scroll the page",
    "target": "optional",
    "value": "optional",
    "passive": true
  },
  {
    "kind": "accept",
    "words": "accept the dialog",
    "value": "optional",
    "commits": true,
    "addable": true
  },
  {
    "kind": "dismiss",
    "words": "dismiss the dialog"
  },
  {
    "kind": "wait",
    "words": "wait",
    "value": "optional",
    "limit": "seconds",
    "passive": true,
    "addable": true
  },
  {
    "kind": "open",
    "words": "open {value}",
    "value": "required"
  },
  {
    "kind": "open_tab",
    "words": "open {value} in a new tab",
    "value": "required"
  },
  {
    "kind": "switch_tab",
    "words": "switch to the tab at {value}",
    "value": "required"
  },
  {
    "kind": "close_tab",
    "words": "close the tab"
  },
  {
    "kind": "read",
    "words": "read the page",
    "output": true,
    "passive": true,
    "addable": true
  },
  {
    "kind": "find",
    "words": "find {value}",
    "value": "required",
    "output": true,
    "passive": true
  },
  {
    "kind": "extract",
    "words": "extract the table",
    "target": "optional",
    "limit": "rounds",
    "output": true,
    "passive": true,
    "addable": true,
    "name": "optional",
    "with": "optional",
    "with_is": "headings"
  },
  {
    "kind": "screenshot",
    "words": "take a screenshot",
    "passive": true,
    "addable": true
  },
  {
    "kind": "each",
    "words": "repeat for each {target}",
    "target": "required",
    "limit": "rounds",
    "holds": true,
    "repeats": true
  },
  {
    "kind": "pages",
    "words": "repeat while there is {target}",
    "target": "required",
    "limit": "rounds",
    "holds": true,
    "repeats": true
  },
  {
    "kind": "model",
    "words": "have the model answer {value}",
    "value": "required",
    "passive": true,
    "last": true,
    "model": true
  },
  {
    "kind": "capture",
    "words": "capture {name}",
    "target": "optional",
    "passive": true,
    "format": 2,
    "name": "required",
    "label": "optional"
  },
  {
    "kind": "set",
    "words": "set {name} to {value}",
    "value": "optional",
    "passive": true,
    "format": 2,
    "value_is": "any",
    "name": "required"
  },
  {
    "kind": "if",
    "words": "if {value}",
    "value": "required",
    "holds": true,
    "format": 2,
    "value_is": "condition",
    "else": "optional"
  },
  {
    "kind": "for",
    "words": "for each {name} of {value}",
    "value": "required",
    "limit": "rounds",
    "holds": true,
    "repeats": true,
    "format": 2,
    "value_is": "list",
    "name": "required",
    "key": "optional"
  },
  {
    "kind": "check",
    "words": "check that {value}",
    "value": "required",
    "passive": true,
    "format": 2,
    "value_is": "condition",
    "message": "optional"
  },
  {
    "kind": "call",
    "words": "run the workflow {label}",
    "value": "required",
    "format": 2,
    "value_is": "workflow",
    "name": "optional",
    "label": "optional",
    "with": "optional",
    "with_is": "texts"
  },
  {
    "kind": "append",
    "words": "append a row to {value}",
    "value": "required",
    "passive": true,
    "format": 2,
    "value_is": "file",
    "with": "required",
    "with_is": "texts",
    "delivers": true
  },
  {
    "kind": "webhook",
    "words": "send to the webhook {value}",
    "value": "required",
    "passive": true,
    "format": 2,
    "value_is": "webhook",
    "with": "optional",
    "with_is": "texts",
    "delivers": true
  },
  {
    "kind": "notify",
    "words": "notify {value}",
    "value": "required",
    "passive": true,
    "format": 2,
    "delivers": true
  },
  {
    "kind": "classify",
    "words": "have the model classify {value} as {name}",
    "value": "required",
    "passive": true,
    "format": 2,
    "name": "required",
    "options": "required",
    "model": true
  },
  {
    "kind": "pick_fields",
    "words": "have the model pick the fields of {name} from {value}",
    "value": "required",
    "passive": true,
    "format": 2,
    "name": "required",
    "with": "required",
    "with_is": "descriptions",
    "model": true
  }
] as const;
