import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import type { Place } from "../../ground/place";
import { djangoProject } from "../../ground/python";
import { execute, resettable, select } from "../../ground/sqlite";
import type { Site } from "../../ground/types";

export const CUSTOMERS = ["Acme", "Acme Labs", "Borealis", "Café Zoë", "Dunder, Inc.", "Evergreen"];

// A draft is no record: the editor saves one by itself while the form is filled.
const RECORDS = `
  SELECT 'page ' || p.id AS id, 'page' AS kind, title, body, c.name AS customer,
    (SELECT group_concat(t.name) FROM desk_notetag JOIN taggit_tag t ON t.id = tag_id WHERE content_object_id = p.id) AS tag
  FROM wagtailcore_page p LEFT JOIN desk_note ON page_ptr_id = p.id LEFT JOIN desk_customer c ON c.id = customer_id
  WHERE live
  UNION ALL SELECT 'customer ' || id, 'customer', name, '', '', '' FROM desk_customer`;

const customers = (names: string[]) => `INSERT INTO desk_customer (name) VALUES ${names.map((name) => `('${name}')`)};`;
const numbered = (word: string, length: number) => Array.from({ length }, (_, at) => `${word} ${at + 10}`);

const documents = (titles: string[]) => `
from django.core.files.base import ContentFile
from wagtail.documents.models import Document
for title in ${JSON.stringify(titles)}:
    Document.objects.create(title=title, file=ContentFile(f"This is {title}".encode(), title + ".csv"))`;

export async function startWagtail(place: Place): Promise<Site> {
  const project = await djangoProject("wagtail", place);
  const { database } = project;
  // Wagtail's migrations take most of a minute, so their result is kept beside the install.
  const models = createHash("sha256").update(readFileSync(new URL("desk/models.py", import.meta.url)));
  const migrated = `${project.prefix}/${models.digest("hex")}.db`;
  mkdirSync(place.path("made_migrations"));
  writeFileSync(place.path("made_migrations", "__init__.py"), "");
  if (!existsSync(migrated)) {
    await project.manage("makemigrations", "desk");
    await project.manage("migrate");
    copyFileSync(database, `${migrated}.${process.pid}`);
    renameSync(`${migrated}.${process.pid}`, migrated);
  }
  copyFileSync(migrated, database);

  const port = await project.start(documents(["Prices", "Stock", "Old stock"]));
  await execute(database, customers([...CUSTOMERS, ...numbered("Shop", 39)]));
  const reset = await resettable(database, {
    async grown() {
      await execute(database, customers(numbered("Atelier", 22)));
      await project.shell(documents(["Prices abroad", "Agenda", "Minutes"]));
    },
  });
  async function records() {
    const all = await select(database, RECORDS);
    for (const record of Object.values(all)) record.body = record.body?.replace(/ data-block-key="\w+"/g, "") ?? "";
    return all;
  }
  return { port, reset, records };
}
