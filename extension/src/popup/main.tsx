import { mount } from "../components/mount";
import { watchLink } from "../panel/link";
import { Popup } from "./popup";

watchLink();
void chrome.windows.getCurrent().then(({ id = chrome.windows.WINDOW_ID_CURRENT }) => mount(<Popup windowId={id} />));
