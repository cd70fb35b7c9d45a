// Runs the Django project in a folder of apps/.
import { resolve } from "node:path";
import { freePort, install, type Place, run } from "./place";
import { PASSWORD, USER } from "./types";

const ACCOUNT = `from django.contrib.auth.models import User
User.objects.create_superuser("${USER}", password="${PASSWORD}")`;

export async function djangoProject(name: string, place: Place) {
  const prefix = await install(name);
  const program = `${prefix}/bin/django-admin`;
  const database = place.path("site.db");
  const env = {
    ...process.env,
    DATABASE: database,
    DJANGO_SETTINGS_MODULE: "settings",
    PYTHONPATH: `${resolve("tests/proving/apps", name)}:${place.folder}`,
    PYTHONDONTWRITEBYTECODE: "1",
  };
  return {
    prefix,
    database,
    manage: (...args: string[]) => run(program, [...args, "--skip-checks"], { env }),
    shell: (script: string) => run(program, ["shell", "--command", script], { env }),
    /** Adds the user, runs the script, and starts the server. It gives the port. */
    async start(script = ""): Promise<number> {
      const port = await freePort();
      await this.shell(`${ACCOUNT}\n${script}`);
      await place.serve(port, [program, "runserver", "--noreload", "--skip-checks", `127.0.0.1:${port}`], { env });
      return port;
    },
  };
}
