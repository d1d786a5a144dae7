import { helpOf, labelOf, language, modelWords, t } from "../i18n";
import { lab } from "../state/lab";
import { Prose } from "./prose";

export function Lesson() {
  const model = lab.model.value;
  const lesson = modelWords()?.lesson;
  const explained = model?.monitors.filter((monitor) => helpOf(monitor)) ?? [];
  return (
    <div class="lesson">
      {lesson?.map(({ title, text }) => (
        <section>
          <h2>{title}</h2>
          <p>
            <Prose text={text} />
          </p>
        </section>
      ))}
      {!lesson &&
        model?.description.split(/\n\s*\n/).map((paragraph) => (
          <p>
            <Prose text={paragraph} />
          </p>
        ))}
      {explained.length > 0 && (
        <section>
          <h2>{t("monitors")}</h2>
          {explained.map((monitor) => (
            <p>
              <strong>{labelOf(monitor)}</strong> · <Prose text={helpOf(monitor)} />
            </p>
          ))}
        </section>
      )}
      <section>
        <h2>{t("keys")}</h2>
        <p>{t("keysText")}</p>
      </section>
      <small>
        {language.value !== "en" && `${t("machineTranslated")} · `}
        <a href="licences.txt" target="_blank">
          {t("licences")}
        </a>
      </small>
    </div>
  );
}
