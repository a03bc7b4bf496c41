import type { Engine, GivenFile, TraceFiles } from "./engine.ts";

interface Group extends Omit<TraceFiles, "members"> {
  members: { index: number; lead: boolean }[];
}

/** Which traces the files make. The engine decides, as it does for paths. */
export async function groupFiles(engine: Engine, files: GivenFile[]): Promise<TraceFiles[]> {
  const [first] = files;
  if (files.length === 1 && first?.name === first?.path)
    return files.map((file) => ({ name: file.path, members: [file] }));

  const verdicts = await engine.probe(files);
  const candidates = files.map(({ content, path, name }, index) => ({
    path,
    name,
    size: content.size,
    ...verdicts[index],
  }));
  const { traces } = await engine.call<{ traces: Group[] }>("ui.group", { files: candidates });
  return traces.map((trace) => ({
    ...trace,
    members: trace.members.flatMap(({ index, lead }) => {
      const file = files[index];
      return file ? [{ ...file, lead }] : [];
    }),
  }));
}
