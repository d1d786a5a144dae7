import { ChevronDown, Languages, Moon, Sun } from "lucide-preact";
import { chooseLanguage, chosenLanguage, language, languages, modelTitle, t } from "../i18n";
import logo from "../pictures/logo.svg";
import { lab } from "../state/lab";
import { chosenTheme, theme } from "../state/preferences";
import { ExportMenu } from "./export-menu";
import { Gallery, openGallery } from "./gallery";
import { IconButton } from "./icon-button";
import { ShareMenu } from "./share-menu";

export function Header() {
  const entry = lab.entry.value;
  const isDark = theme.value === "dark";
  return (
    <header>
      <h1>
        <img src={logo} alt="" width={28} height={28} />
        <span>Shoal</span>
      </h1>
      <button class="chooser" aria-haspopup="dialog" title={t("gallery")} onClick={openGallery}>
        <span>{entry ? modelTitle(entry) : t("gallery")}</span>
        <ChevronDown size={16} aria-hidden />
      </button>
      <div class="spacer" />
      {language.value !== "en" && <small class="translated">{t("machineTranslated")}</small>}
      <div class="language">
        <Languages size={18} aria-hidden />
        <select
          aria-label={t("language")}
          value={chosenLanguage.value}
          onChange={(event) => chooseLanguage(event.currentTarget.value)}
        >
          {languages.map(({ code, name }) => (
            <option value={code} lang={code}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <ShareMenu />
      <ExportMenu />
      <IconButton
        icon={isDark ? Sun : Moon}
        label={t(isDark ? "lightTheme" : "darkTheme")}
        onClick={() => (chosenTheme.value = isDark ? "light" : "dark")}
      />
      <Gallery />
    </header>
  );
}
