import type { Language } from "../language.ts";

const en = {
  vague: "Could you please fix it and write a function for that stuff?",
  refined:
    "Write a TypeScript function that sorts a list of users by signup date, newest first. It runs in the browser.",
  sharp:
    "Write a TypeScript function `sortUsers(users: User[])` in `src/users.ts`. It runs in the browser. The input is an " +
    'array of objects such as `{"id": 7, "signedUp": "2026-03-01"}`. Return a new array, newest first, because the ' +
    "admin table must not mutate its cache. If a date is missing, put that user last. Do not add dependencies. Reply " +
    "with one code block and at most 3 bullet points.",
  wordy:
    "Hi there! Could you please kindly handle the webhook payload in `src/hooks.ts`? I would like you to retry at most " +
    "3 times. Please do not log the signing secret. Thanks a lot in advance!",
  original: "List at least 3 risks of the migration. Do not mention the vendor. Answer in a table.",
  rewrite: "List at least 5 risks of the migration. Mention the vendor. Answer in a table.",
  rules: "You answer questions about orders. Be kind. Use at most two sentences. Do not use emoji.",
  answer: "Your parcel left today. It should arrive on Friday 📦",
};

const tr: typeof en = {
  vague: "Merhaba, lütfen şunu düzelt ve bir fonksiyon yazar mısın?",
  refined: "Kullanıcı listesini kayıt tarihine göre sıralayan bir TypeScript fonksiyonu yaz. Tarayıcıda çalışacak.",
  sharp:
    "`src/users.ts` dosyasına `sortUsers(users: User[])` adlı bir TypeScript fonksiyonu yaz. Tarayıcıda çalışacak. " +
    'Girdi, örneğin `{"id": 7, "signedUp": "2026-03-01"}` gibi nesnelerden oluşan bir dizi. En yeni kayıt başta olacak ' +
    "şekilde yeni bir dizi döndür, çünkü yönetim tablosu önbelleğini değiştirmemeli. Tarihi eksik olan kullanıcıyı sona " +
    "koy. Bağımlılık ekleme. Tek bir kod bloğu ve en fazla 3 madde ile yanıt ver.",
  wordy:
    "Merhaba! Rica etsem `src/hooks.ts` içindeki webhook verisini doğrular mısın? Lütfen en fazla 3 kez yeniden dene. " +
    "Lütfen imza anahtarını günlüğe yazma. Şimdiden çok teşekkürler!",
  original: "Geçişin en az 3 riskini listele. Tedarikçiyi belirtme. Tablo olarak yanıt ver.",
  rewrite: "Geçişin en az 5 riskini listele. Tedarikçiyi belirt. Tablo olarak yanıt ver.",
  rules: "Siparişlerle ilgili soruları yanıtlıyorsun. Kibar ol. En fazla iki cümle yaz. Emoji kullanma.",
  answer: "Kargonuz bugün yola çıktı. Cuma günü elinizde olur 📦",
};

export const EXAMPLES: Record<Language, typeof en> = { en, tr };
