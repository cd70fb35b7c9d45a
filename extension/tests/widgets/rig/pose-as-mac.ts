// Import this before a library, which asks for the system as it loads.
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
