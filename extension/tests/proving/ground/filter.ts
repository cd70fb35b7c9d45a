/** Each variable is a list with commas. One that is not set admits everything. */
export function chosen(variable: "APP" | "JOB" | "TEACHING" | "CONDITION" | "EXAMPLE", name: string): boolean {
  const list = process.env[variable];
  return !list || list.split(",").includes(name);
}
