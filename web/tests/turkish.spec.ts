// The engine's messages on the Turkish page.

import { expect } from "@playwright/test";

import { box, button, test } from "./support/page.ts";

const LONG_TURKISH = Array.from({ length: 14 }, (_, at) => `${at + 1}. şubenin satış raporunu özetle.`).join(" ");

test("findings, violations, rewordings and checks are in Turkish", async ({ page, serve }) => {
  const { url } = await serve();
  const items = page.getByRole("listitem");
  await page.goto(`${url}?lang=tr#refine`);
  await box(page, "İstem").fill("Webhook verisini hallet. Raporu oku. Sonucu yaz. Tabloyu güncelle.");
  await button(page, "Sadeleştir").click();
  await expect(items).toContainText([
    "istemde birçok cümle var ama bölüm yok: istemde şu bölümlere girecek bir şey yok: BAĞLAM, KISITLAR",
    '"hallet" ne yapılacağını söylemiyor: işle, doğrula, yönlendir?',
  ]);

  await page.getByRole("link", { name: "Doğrula" }).click();
  await box(page, "Asıl metin").fill("En az 3 risk listele. Raporu özetle.");
  await box(page, "Yeni metin").fill("En az 5 risk listele. Belgeyi özetle.");
  await button(page, "Doğrula").click();
  await expect(items).toHaveText(['sayı"En az 3" yerine "En az 5" gelmiş', 'değişen"Raporu" yerine "Belgeyi" gelmiş']);

  await page.getByRole("link", { name: "Değerlendir" }).click();
  await button(page, "Örnek yükle").click();
  await expect(items).toContainText([
    "Kaldı beklenen: emoji olmaması; bulunan: 1",
    "Geçti beklenen: en fazla 2 cümle; bulunan: 2",
  ]);
});

test("compile's names, warnings and notes are in Turkish, and neither language names a flag", async ({
  page,
  serve,
}) => {
  await page.goto(`${(await serve()).url}?lang=tr#compile`);
  await box(page, "İstem").fill(`${LONG_TURKISH} En az 2000 kelime yaz.`);
  await page.getByLabel("Kendi sürümünüz").fill("Raporu özetle.");
  await button(page, "Derle").click();
  const result = page.locator(".compile .result").first();
  await expect(page.getByRole("rowheader")).toContainText(["asıl metin", "sizin sürümünüz"]);
  await expect(result).toContainText("yanıtı kısaltmak istemi kısaltmaktan daha çok kazandırır");
  await expect(result).toContainText("Uzun Türkçe istemler İngilizce yazılınca çoğu zaman kısalır.");
  await expect(result).not.toContainText(/--|\b(the|was|original)\b/);

  await page.getByLabel("Dil").selectOption("en");
  await expect(result).toContainText("Long Turkish prompts are often shorter in English.");
  await expect(result).not.toContainText("--");
});
