import { host } from "@host";
import { helpOf, labelOf, language, modelWords, t } from "../i18n";
import { lab } from "../state/lab";
import { Prose } from "./prose";

/** Those of a model's declarations that have a comment. */
function Explained({ title, all = [] }: { title: string; all?: { name: string; help: string }[] }) {
  const explained = all.filter((one) => helpOf(one));
  if (explained.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      {explained.map((one) => (
        <p>
          <strong>{labelOf(one)}</strong> · <Prose text={helpOf(one)} />
        </p>
      ))}
    </section>
  );
}

export function Lesson() {
  const model = lab.model.value;
  const lesson = modelWords()?.lesson;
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
      <Explained title={t("buttons")} all={model?.buttons} />
      <Explained title={t("plots")} all={model?.plots} />
      <Explained title={t("monitors")} all={model?.monitors} />
      <section>
        <h2>{t("keys")}</h2>
        <p>{t("keysText")}</p>
      </section>
      <small>
        {language.value !== "en" && `${t("machineTranslated")} · `}
        <a href={host.licencesAddress} target="_blank">
          {t("licences")}
        </a>
      </small>
    </div>
  );
}
