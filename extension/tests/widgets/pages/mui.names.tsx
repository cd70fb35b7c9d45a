import { Autocomplete, Box, IconButton, InputAdornment, List, ListItem, ListItemText, TextField } from "@mui/material";
import { type ReactNode, useState } from "react";
import { createRoot } from "react-dom/client";
import { offer } from "../rig/offer";

let value: unknown;

const draw = (widget: ReactNode) => (root: HTMLElement) => {
  createRoot(root).render(widget);
  return () => value;
};

function Word() {
  const [shown, setShown] = useState(false);
  const eye = (
    <InputAdornment position="end">
      <IconButton aria-label={shown ? "Conceal" : "Reveal"} onClick={() => setShown(!shown)} />
    </InputAdornment>
  );
  value = shown;
  return <TextField label="Key" type={shown ? "text" : "password"} slotProps={{ input: { endAdornment: eye } }} />;
}

const hoverOnly = { "& .actions": { visibility: "hidden" }, "&:hover .actions": { visibility: "visible" } };

function Files() {
  const pin = (file: string) => (
    <Box className="actions">
      <IconButton aria-label={`Pin ${file}`} onClick={() => (value = file)} />
    </Box>
  );
  return (
    <List>
      {["Budget", "Minutes"].map((file) => (
        <ListItem key={file} sx={hoverOnly} secondaryAction={pin(file)}>
          <ListItemText primary={file} />
        </ListItem>
      ))}
    </List>
  );
}

/** A list whose rows are keyed anew at each change, so React throws them all away. */
function Mails() {
  const [ticked, setTicked] = useState<string[]>([]);
  value = ticked;
  return (
    <List key={ticked.length}>
      {["Lunch", "Tax", "Tickets"].map((about) => (
        <ListItem key={about}>
          <input type="checkbox" checked={ticked.includes(about)} onChange={() => setTicked([...ticked, about])} />
          <ListItemText primary={about} />
        </ListItem>
      ))}
    </List>
  );
}

offer({
  "floating label": draw(
    <Autocomplete
      multiple
      freeSolo
      options={[]}
      onChange={(_, tags) => (value = tags)}
      renderInput={(params) => <TextField {...params} label="Guests" />}
    />,
  ),
  "revealed password": draw(<Word />),
  "row action on hover": draw(<Files />),
  "redrawn list": draw(<Mails />),
});
