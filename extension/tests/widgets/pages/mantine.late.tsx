import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import { Box, Input, MantineProvider, NumberInput, Slider, TagsInput } from "@mantine/core";
import { Notifications, notifications } from "@mantine/notifications";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { controlled } from "../rig/controlled";
import { offer } from "../rig/offer";

const themed = (content: ReactNode) => (
  <MantineProvider>
    <Box w={480}>{content}</Box>
  </MantineProvider>
);

offer({
  tags: controlled(["green"], (value, set) =>
    themed(<TagsInput label="Labels" placeholder="Enter tag" value={value} onChange={set} />),
  ),
  slider: controlled(40, (value, set) =>
    themed(
      <Input.Wrapper label="Budget">
        <Slider thumbLabel="Budget" max={1000} step={5} value={value} onChange={set} />
      </Input.Wrapper>,
    ),
  ),
  amount: controlled<string | number>(20, (value, set) =>
    themed(<NumberInput label="Price" prefix="$" thousandSeparator="," value={value} onChange={set} />),
  ),
  notification(root) {
    const gone: unknown[] = [];
    addEventListener("refuse", () =>
      notifications.show({
        color: "red",
        title: "Not saved",
        message: "The title is taken",
        autoClose: 500,
        onClose: ({ message }) => gone.push(message),
      }),
    );
    createRoot(root).render(
      themed(
        <>
          <h1>Draft</h1>
          <Notifications />
        </>,
      ),
    );
    return () => gone;
  },
});
