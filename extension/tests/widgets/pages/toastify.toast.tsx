import { createRoot } from "react-dom/client";
import { ToastContainer, toast } from "react-toastify";
import { offer } from "../rig/offer";

offer({
  toast(root) {
    const gone: unknown[] = [];
    toast.onChange(({ status, content }) => status === "removed" && gone.push(content));
    addEventListener("refuse", () => toast.error("Not saved: the title is taken", { autoClose: 300 }));
    createRoot(root).render(
      <>
        <h1>Draft</h1>
        <ToastContainer pauseOnFocusLoss={false} />
      </>,
    );
    return () => gone;
  },
});
