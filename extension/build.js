// Builds dist/chromium and dist/firefox, and a zip of each.
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import webExt from "web-ext";

const BROWSERS = {
  chromium: {
    background: { service_worker: "background.js" },
    minimum_chrome_version: "140",
  },
  firefox: {
    background: { scripts: ["background.js"] },
    browser_specific_settings: {
      gecko: {
        id: "leeway@leeway-privacy",
        strict_min_version: "142.0",
        // Mozilla counts what goes to a program on the same computer, too.
        data_collection_permissions: { required: ["browsingActivity", "websiteContent"] },
      },
    },
  },
};
const SCRIPTS = {
  background: "src/background.js",
  popup: "src/popup/popup.js",
  watch: "src/banners/watch.js",
  refuse: "src/banners/refuse.js",
  gpc: "src/page/gpc.js",
};
const AUTOCONSENT = "node_modules/@duckduckgo/autoconsent";
const COPIES = {
  icons: "icons",
  "popup.html": "src/popup/popup.html",
  "popup.css": "src/popup/popup.css",
  "style.css": "../labeling_ui/static/style.css",
  "LICENSE.txt": "../LICENSE",
  "autoconsent/rules.json": `${AUTOCONSENT}/rules/compact-rules.json`,
  "autoconsent/LICENSE.txt": `${AUTOCONSENT}/LICENSE`,
};

const manifest = JSON.parse(await readFile("manifest.json", "utf8"));
const { version } = JSON.parse(await readFile("package.json", "utf8"));
await rm("dist", { recursive: true, force: true });

for (const [browser, particulars] of Object.entries(BROWSERS)) {
  const folder = `dist/${browser}`;
  await build({ entryPoints: SCRIPTS, outdir: folder, bundle: true, logLevel: "warning" });
  for (const [name, source] of Object.entries(COPIES)) {
    await cp(source, `${folder}/${name}`, { recursive: true });
  }
  const whole = { ...manifest, version, ...particulars };
  await writeFile(`${folder}/manifest.json`, JSON.stringify(whole, null, 2));
  const filename = `leeway-${browser}.zip`;
  await webExt.cmd.build({ sourceDir: folder, artifactsDir: "dist", filename });
  console.log(`Built ${folder} and dist/${filename}`);
}
