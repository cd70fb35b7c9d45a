import type { ReactNode } from "react";
import { useHub } from "../state/hub";

/** Leads to a view of the admin page: from the panel, in a new tab. */
export function AdminLink({
  to,
  className = "link",
  children,
}: {
  to: string;
  className?: string;
  children: ReactNode;
}) {
  const adminUrl = useHub((hub) => hub.adminUrl);
  return (
    <a
      href={adminUrl + to}
      target={adminUrl.startsWith("#") ? undefined : "_blank"}
      rel="noreferrer"
      className={className}
    >
      {children}
    </a>
  );
}
