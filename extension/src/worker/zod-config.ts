import { z } from "zod";

// Zod otherwise probes for eval, which the extension's CSP reports. This must run before any schema is made.
z.config({ jitless: true });
