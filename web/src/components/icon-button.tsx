import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
  pressed?: boolean;
  disabled?: boolean;
}

export function IconButton({ icon: Icon, label, onClick, pressed, disabled }: Props) {
  return (
    <button
      class="icon"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon size={18} aria-hidden />
    </button>
  );
}
