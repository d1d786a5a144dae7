import { computed, signal } from "@preact/signals";
import { isSystemDark } from "./device";
import { rememberedSignal } from "./storage";

export const chosenTheme = rememberedSignal<"light" | "dark" | null>("theme", [null, "light", "dark"]);
export const theme = computed(() => chosenTheme.value ?? (isSystemDark.value ? "dark" : "light"));

export const showTrails = rememberedSignal("trails", [false, true]);
export const showTrace = rememberedSignal("trace", [false, true]);
export const showRings = rememberedSignal("rings", [false, true]);

export type Tab = "controls" | "lesson" | "code";
export const tab = signal<Tab>("controls");
export const tool = signal<"brush" | "inspect">("brush");
