"use strict";(()=>{function o(r,e={},...n){let t=document.createElement(r);for(let[i,a]of Object.entries(e))(i.startsWith("aria-")?a===void 0:a===void 0||a===!1)||t.setAttribute(i,String(a));return C(t,...n),t}function C(r,...e){r.replaceChildren(...e.filter(n=>n!==!1&&n!==void 0))}function P(r,e,n){let t=o("button",{type:"button",...r},e);return t.addEventListener("click",n),t}function V(r,e,...n){let t=o("form",r,...n);return t.addEventListener("submit",i=>{i.preventDefault(),e()}),t}function G(r,e){let n=o("span",{class:"bar",...e});return n.style.setProperty("--share",String(r)),n}async function I(r){try{return await navigator.clipboard.writeText(r),!0}catch{let e=t=>{t.clipboardData?.setData("text/plain",r),t.preventDefault(),t.stopImmediatePropagation()};addEventListener("copy",e,!0);let n=document.execCommand("copy");return removeEventListener("copy",e,!0),n}}var ue={en:"English",tr:"Türkçe"};function oe(r){return[r,...navigator.languages].map(n=>n?.split("-")[0]).find(n=>n==="en"||n==="tr")??"en"}var N=class extends Error{constructor(n,t){super(t);this.status=n}status},K=class{constructor(e,n){this.url=e;this.token=n}url;token;post(e,n,t){return this.send(e,{method:"POST",body:JSON.stringify(n),signal:t})}async countModels(e){let{body:n}=await this.send("models",{signal:e});return n.models.length}async send(e,n){let t=new Headers({"Content-Type":"application/json"});this.token&&t.set("Authorization",`Bearer ${this.token}`);let i=await fetch(`${this.url}v1/${e}`,{...n,headers:t,redirect:"error"});if(!i.ok){let a=await i.json().catch(()=>null);throw new N(i.status,a?.error??`HTTP ${i.status}`)}return{body:await i.json(),cache:i.headers.get("Hone-Cache")}}},me="\\s*[!-~]*\\s*";var W=class{token="";get server(){return new K(new URL(".",location.href).href,this.token)}tokenForm(e,n,t){let i=o("input",{class:"field",type:"password",pattern:me,autocomplete:"off"}),a=o("p",{class:"problem",role:"alert"}),l=async()=>{let u=await this.server.countModels(t).catch(f=>f),c=u instanceof N&&u.status===401;s.hidden=!c,C(a,c&&this.token!==""&&e.wrong),!c&&i.value&&n()},s=V({class:"token panel",hidden:!0},()=>{this.token=i.value.trim(),l()},o("label",{},e.label,i),o("button",{class:"button primary"},e.use),a);return l(),s}};var Ve={views:"Views",language:"Language",prompt:"Prompt",example:"Load an example",failure:r=>`The server refused: ${r}`,verdicts:{preserved:"Preserved",unverified:"Unverified",violated:"Violated"},token:{label:"This server needs its token, the value of HONE_SERVE_TOKEN.",wrong:"The server refused that token.",use:"Use token"},coach:{name:"Coach",title:"Sharpen a prompt as you type",lead:"Pause for a moment, and the coach scores the draft, asks what it leaves open and offers a rewrite.",placeholder:"Type a prompt, or try an example.",empty:"The coach speaks up once a draft has 15 characters.",try:"Examples",examples:{vague:"Vague",refined:"Refined",sharp:"Sharp"},answeredBy:"Answered by",cache:"Cache",model:"Model"},refine:{name:"Refine",title:"Cut what adds nothing",lead:"Filler and repetition go. Code, numbers, negations and quoted material stay as they are.",empty:"The tightened prompt appears here.",unsafe:"Also apply fixes that can shift the meaning",tokens:"Tokens",score:"Specificity, out of 100",edits:"Edits",suggestions:"Left for you to decide"},compile:{name:"Compile",title:"Find the cheapest version that asks for the same",lead:"Each candidate is counted and checked against the original before one is chosen.",empty:"The candidates appear here.",own:"Your own version (optional)",reuse:"Calls that will use it",candidates:"Candidates",candidate:"Candidate",tokens:"Tokens",saving:"Saving",verdict:"Verdict",chosen:"chosen",saved:r=>`Tokens saved over ${r} calls`},verify:{name:"Verify",title:"Does the rewrite still ask for the same thing?",lead:"Numbers, negations, names and whole instructions are compared, within a language or across the two.",empty:"The verdict appears here.",original:"Original",candidate:"Rewrite",meanings:{preserved:"Every fact and content word is accounted for.",unverified:"The hard facts hold, but the wording differs beyond what can be checked.",violated:"A hard fact changed, or an instruction came or went."},violations:"Violations",rewordings:"Rewordings",additions:"Additions"}},$e={views:"Görünümler",language:"Dil",prompt:"İstem",example:"Örnek yükle",failure:r=>`Sunucu isteği reddetti: ${r}`,verdicts:{preserved:"Korundu",unverified:"Doğrulanamadı",violated:"Bozuldu"},token:{label:"Bu sunucu erişim anahtarını, yani HONE_SERVE_TOKEN değerini istiyor.",wrong:"Sunucu bu anahtarı kabul etmedi.",use:"Anahtarı kullan"},coach:{name:"Koç",title:"İsteminizi yazarken netleştirin",lead:"Bir an durduğunuzda koç taslağı puanlar, eksik kalanları sorar ve yeni bir hâlini önerir.",placeholder:"Bir istem yazın ya da bir örnek deneyin.",empty:"Taslak 15 karaktere ulaşınca koç devreye girer.",try:"Örnekler",examples:{vague:"Belirsiz",refined:"İyileştirilmiş",sharp:"Net"},answeredBy:"Yanıtlayan",cache:"Önbellek",model:"Model"},refine:{name:"Sadeleştir",title:"Bir şey katmayanı çıkarın",lead:"Dolgu sözler ve tekrarlar gider. Kod, sayılar, olumsuzluklar ve alıntılar olduğu gibi kalır.",empty:"Sadeleşen istem burada görünür.",unsafe:"Anlamı kaydırabilecek düzeltmeleri de uygula",tokens:"Token",score:"Belirginlik, 100 üzerinden",edits:"Düzeltme",suggestions:"Kararı size kalanlar"},compile:{name:"Derle",title:"Aynı şeyi isteyen en ucuz sürümü bulun",lead:"Seçimden önce her adayın token sayısı hesaplanır ve aday asıl metinle karşılaştırılır.",empty:"Adaylar burada görünür.",own:"Kendi sürümünüz (isteğe bağlı)",reuse:"Kullanılacağı çağrı sayısı",candidates:"Adaylar",candidate:"Aday",tokens:"Token",saving:"Tasarruf",verdict:"Sonuç",chosen:"seçildi",saved:r=>`${r} çağrıda kazanılan token`},verify:{name:"Doğrula",title:"Yeni metin hâlâ aynı şeyi mi istiyor?",lead:"Sayılar, olumsuzluklar, adlar ve talimatlar aynı dilde ya da iki dil arasında karşılaştırılır.",empty:"Sonuç burada görünür.",original:"Asıl metin",candidate:"Yeni metin",meanings:{preserved:"Her bilginin ve her anlamlı sözcüğün karşılığı var.",unverified:"Kesin bilgiler korunuyor, ancak ifade denetlenebilenin ötesinde farklı.",violated:"Kesin bir bilgi değişmiş ya da bir talimat eklenmiş veya çıkarılmış."},violations:"İhlaller",rewordings:"İfade farkları",additions:"Eklemeler"}},fe={en:Ve,tr:$e};var _e=0,he=0;function F(r){if(++_e%10==0&&Date.now()-he>=50){he=Date.now(),setTimeout(r,0);return}let{port1:e,port2:n}=new MessageChannel;e.onmessage=()=>{e.close(),r()},n.postMessage(void 0)}var U=class r{diff(e,n,t={}){let i;typeof t=="function"?(i=t,t={}):"callback"in t&&(i=t.callback);let a=this.castInput(e,t),l=this.castInput(n,t),d=this.removeEmpty(this.tokenize(a,t)),s=this.removeEmpty(this.tokenize(l,t));return this.diffWithOptionsObj(d,s,t,i)}diffWithOptionsObj(e,n,t,i){var a;let l=w=>{let S=[];for(let R=w;R;){let j=R.previousComponent;delete R.previousComponent,S.push(R),R=j}S.reverse(),p&&(S=this.expandDiscarded(S,p,t));let T=this.buildValues(S,n,e);if(T=this.postProcess(T,t),i){F(function(){i(T)});return}else return T},d=1,s=e.length+n.length;t.maxEditLength!=null&&(s=Math.min(s,t.maxEditLength));let u=(a=t.timeout)!==null&&a!==void 0?a:1/0,c=Date.now()+u,f=e.map(w=>this.normalizeToken(w,t)),m=n.map(w=>this.normalizeToken(w,t)),p=this.buildDiscardPlan(e,n,f,m,t),g=p?p.discard.oldSkNorm:f,y=p?p.discard.newSkNorm:m,b=y.length,v=g.length;if(p&&(s-=p.discard.discardedOld+p.discard.discardedNew),s<0){i&&F(function(){i(void 0)});return}let h={oldPos:-1,lastComponent:void 0},x=this.extractCommon(h,y,g,0,t);if(h.oldPos+1>=v&&x+1>=b)return l(h.lastComponent);let k=b+1,E=new Array(v+b+3);E[k]=h;let z=-1/0,M=1/0;h.oldPos+1>=v&&(M=-1),x+1>=b&&(z=1);let O=()=>{for(let w=Math.max(z,-d);w<=Math.min(M,d);w+=2){let S,T=E[k+w-1],R=E[k+w+1];T&&(E[k+w-1]=void 0);let j=R&&R.oldPos-w<b,pe=T&&T.oldPos+1<v;if(!j&&!pe){E[k+w]=void 0;continue}if(!pe||j&&T.oldPos<R.oldPos?S=this.addToPath(R,!0,!1,0,t):S=this.addToPath(T,!1,!0,1,t),x=this.extractCommon(S,y,g,w,t),S.oldPos+1>=v&&x+1>=b)return l(S.lastComponent)||!0;E[k+w]=S,S.oldPos+1>=v&&(M=Math.min(M,w-1)),x+1>=b&&(z=Math.max(z,w+1))}d++};if(i)(function w(){F(function(){if(d>s||Date.now()>c)return i(void 0);O()||w()})})();else for(;d<=s&&Date.now()<=c;){let w=O();if(w)return w}}addToPath(e,n,t,i,a){let l=e.lastComponent;return l&&!a.oneChangePerToken&&l.added===n&&l.removed===t?{oldPos:e.oldPos+i,lastComponent:{count:l.count+1,added:n,removed:t,previousComponent:l.previousComponent}}:{oldPos:e.oldPos+i,lastComponent:{count:1,added:n,removed:t,previousComponent:l}}}extractCommon(e,n,t,i,a){let l=n.length,d=t.length,s=e.oldPos,u=s-i,c=0;for(;u+1<l&&s+1<d&&this.equals(t[s+1],n[u+1],a);)u++,s++,c++,a.oneChangePerToken&&(e.lastComponent={count:1,previousComponent:e.lastComponent,added:!1,removed:!1});return c&&!a.oneChangePerToken&&(e.lastComponent={count:c,previousComponent:e.lastComponent,added:!1,removed:!1}),e.oldPos=s,u}equals(e,n,t){return t.comparator?t.comparator(e,n):e===n}normalizeToken(e,n){return n.ignoreCase&&typeof e=="string"?e.toLowerCase():e}buildDiscardPlan(e,n,t,i,a){if(a.comparator||this.equals!==r.prototype.equals)return;let l=Math.min(t.length,i.length),d=0;for(;d<l&&t[d]===i[d];)d++;let s=new Set;for(let p=d;p<t.length;p++)s.add(t[p]);let u=new Set;for(let p=d;p<i.length;p++)u.add(i[p]);function c(p,g){let y=[],b=[];for(let v=d;v<p.length;v++)!Number.isNaN(p[v])&&g.has(p[v])&&(y.push(p[v]),b.push(v));return{skNorm:y,skToOrig:b}}let f=c(t,u),m=c(i,s);return{prefixLen:d,discard:{oldSkNorm:f.skNorm,newSkNorm:m.skNorm,oldSkToOrig:f.skToOrig,newSkToOrig:m.skToOrig,discardedOld:t.length-d-f.skNorm.length,discardedNew:i.length-d-m.skNorm.length}}}expandDiscarded(e,n,t){let{prefixLen:i,discard:a}=n,l=i+a.discardedOld+a.oldSkNorm.length,d=i+a.discardedNew+a.newSkNorm.length,s=[];function u(g,y,b){if(t.oneChangePerToken)for(let v=0;v<g;v++)s.push({added:y,removed:b,count:1});else g&&s.push({added:y,removed:b,count:g})}u(i,!1,!1);let c=0,f=0,m=i,p=i;for(let g of e)if(g.added)f+=g.count;else if(g.removed)c+=g.count;else{let y=0;for(let b=0;b<g.count;b++){let v=a.oldSkToOrig[c++],h=a.newSkToOrig[f++];(v!==m||h!==p)&&(u(y,!1,!1),y=0,u(v-m,!1,!0),u(h-p,!0,!1)),y++,m=v+1,p=h+1}u(y,!1,!1)}return u(l-m,!1,!0),u(d-p,!0,!1),s}removeEmpty(e){let n=[];for(let t=0;t<e.length;t++)e[t]&&n.push(e[t]);return n}castInput(e,n){return e}tokenize(e,n){return Array.from(e)}join(e){return e.join("")}postProcess(e,n){return e}get useLongestToken(){return!1}buildValues(e,n,t){let i=e.length,a=0,l=0,d=0;for(;a<i;a++){let s=e[a];if(s.removed)s.value=this.join(t.slice(d,d+s.count)),d+=s.count;else{if(!s.added&&this.useLongestToken){let u=n.slice(l,l+s.count);u=u.map(function(c,f){let m=t[d+f];return m.length>c.length?m:c}),s.value=this.join(u)}else s.value=this.join(n.slice(l,l+s.count));l+=s.count,s.added||(d+=s.count)}}return e}};var ae=class extends U{tokenize(e){return e.slice()}join(e){return e}removeEmpty(e){return e}},ge=new ae;function se(r,e,n){return ge.diff(r,e,n)}var Ie=1500,ye=new RegExp("[\\p{L}\\p{M}\\p{N}_]+(?:['’][\\p{L}\\p{M}]+)*|\\n|[^\\S\\n]+|\\P{M}[\\p{M}\\p{Emoji_Modifier}]*(?:\\u200d\\P{M}\\p{M}*)*|\\p{M}+","gu");function le(r,e){let[n,t]=[r.match(ye)??[],e.match(ye)??[]],i=se(n,t,{maxEditLength:Ie});if(!i)return[{removed:r,added:e}];let a=[];return i.forEach((l,d)=>{let s=l.value.join(""),u=!l.added&&!l.removed&&(s!==" "||d===0||d===i.length-1),[c,f]=[l.added?"":s,l.removed?"":s],m=a.at(-1);u?a.push({kept:s}):!m||"kept"in m?a.push({removed:c,added:f}):Object.assign(m,{removed:m.removed+c,added:m.added+f})}),a.flatMap(Ue)}function ve(r,e){let n=0;return le(r,e).flatMap(t=>{let i=n;return n+=("kept"in t?t.kept:t.removed).length,"kept"in t?[]:[{start:i,end:n,text:t.added}]})}function Ue(r){if("kept"in r)return[r];let{removed:e,added:n}=r,t=e.startsWith(" ")&&n.startsWith(" ")?[{kept:" "}]:[];return[e,n]=[e.slice(t.length),n.slice(t.length)],!e.endsWith(" ")||!n.endsWith(" ")?[...t,{removed:e,added:n}]:[...t,{removed:e.slice(0,-1),added:n.slice(0,-1)},{kept:" "}]}var de=160;function Y(r,e,n,t){let i=n.flatMap(c=>{let f=e.lastIndexOf(c);return f<0?[]:[{start:f,end:f+c.length}]});i.sort((c,f)=>c.start-f.start);let a=o("p",{class:"text",tabindex:0,role:"group","aria-label":t.rewrite,dir:"auto"}),l=new Set,d=(c,f)=>{for(let m of f.match(/\n|[^\n]+/g)??[])m===`
`?a.append(c==="removed"?" ":m):(l.add(c),a.append(o(c==="removed"?"del":"ins",{class:c,"data-label":t.diff[c]},m)))},s=0;for(let c of le(r,e)){if("kept"in c){a.append(je(c.kept)),s+=c.kept.length;continue}let f=s+c.added.length;d("removed",c.removed);for(let m of i.filter(({start:p})=>p<f)){if(m.end<=s)continue;let[p,g]=[Math.max(s,m.start),Math.min(f,m.end)];d("reworded",e.slice(s,p)),d("added",e.slice(p,g)),s=g}d("reworded",e.slice(s,f)),s=f}let u=[...l].map(c=>o("span",{class:c},t.diff[c]));return o("div",{class:"diff"},a,o("p",{class:"legend","aria-hidden":!0},...u))}function je(r){return r.length<3*de?r:`${r.slice(0,de).replace(/\s+\S*$/,"")} […] ${r.slice(-de).replace(/^\S*\s+/,"")}`.toWellFormed()}var Ge={title:"Prompt coach",close:"Close",overall:r=>`Prompt score: ${r} out of 5`,outOfFive:r=>`${r} out of 5`,bands:{low:"Needs detail",medium:"Getting there",high:"Sharp"},intents:{coding:"Coding",writing:"Writing",image:"Image",video:"Video",audio:"Audio",research:"Research",analysis:"Analysis",general:"General"},scores:{specificity:"Specificity",context:"Context",format:"Format"},references:"Ambiguous references",rules:{"ambiguous-pronoun":"Could mean several things. Name it.","vague-referent":"Names nothing in particular.","bare-imperative":"Say what to work on."},questions:"Worth answering",other:"Other…",otherAnswer:r=>`Your own answer: ${r}`,rewrite:"Rewrite",unchanged:"Nothing to cut or add.",unchangedYet:"Nothing to cut. Pick an answer to add it.",tokens:(r,e)=>`${r} → ${e} tokens`,diff:{removed:"Removed",reworded:"Reworded",added:"Added"},apply:"Apply",copy:"Copy",undo:"Undo",offline:"Offline rules",tier:r=>`tier ${r}`,cached:"cached",working:"Working…",askingServer:"Asking the server…",notices:{applied:"Applied. Nothing was sent.",altered:"The editor changed the text. Check it, or undo.",undone:"Your draft is back.",rescued:"Your draft could not be put back, so it is on the clipboard.",edited:"You have typed since, so nothing was replaced.",unwritable:"This draft cannot be replaced safely. Use Copy.",copied:"Copied.","not-copied":"The browser refused to copy."},troubles:{unreachable:"The server did not answer.",token:"The server's token is missing or wrong.",busy:"The server is busy.",refused:"The server gave no result.","no-model":"No model gave a usable rewrite.",engine:"The coach could not read this draft."}},Ke={title:"İstem koçu",close:"Kapat",overall:r=>`İstem puanı: 5 üzerinden ${r}`,outOfFive:r=>`5 üzerinden ${r}`,bands:{low:"Ayrıntı gerekli",medium:"İyi gidiyor",high:"Net"},intents:{coding:"Kodlama",writing:"Yazı",image:"Görsel",video:"Video",audio:"Ses",research:"Araştırma",analysis:"Analiz",general:"Genel"},scores:{specificity:"Belirginlik",context:"Bağlam",format:"Biçim"},references:"Belirsiz ifadeler",rules:{"ambiguous-pronoun":"Birkaç anlama gelebilir. Adını yazın.","vague-referent":"Belirli bir şeyi göstermiyor.","bare-imperative":"Ne üzerinde çalışılacağını yazın."},questions:"Yanıtlamaya değer",other:"Başka…",otherAnswer:r=>`Kendi yanıtınız: ${r}`,rewrite:"Yeni hâli",unchanged:"Çıkarılacak ya da eklenecek bir şey yok.",unchangedYet:"Çıkarılacak bir şey yok. Eklemek için bir yanıt seçin.",tokens:(r,e)=>`${r} → ${e} token`,diff:{removed:"Çıkarılan",reworded:"Değişen",added:"Eklenen"},apply:"Uygula",copy:"Kopyala",undo:"Geri al",offline:"Çevrimdışı kurallar",tier:r=>`${r}. kademe`,cached:"önbellekten",working:"Çalışıyor…",askingServer:"Sunucuya soruluyor…",notices:{applied:"Uygulandı. Hiçbir şey gönderilmedi.",altered:"Düzenleyici metni değiştirdi. Kontrol edin ya da geri alın.",undone:"Taslağınız geri geldi.",rescued:"Taslağınız geri konamadı; panoya kopyalandı.",edited:"Bu arada yazdığınız için hiçbir şey değiştirilmedi.",unwritable:"Bu taslak güvenle değiştirilemiyor. Kopyala'yı kullanın.",copied:"Kopyalandı.","not-copied":"Tarayıcı kopyalamaya izin vermedi."},troubles:{unreachable:"Sunucu yanıt vermedi.",token:"Sunucunun erişim anahtarı eksik ya da yanlış.",busy:"Sunucu meşgul.",refused:"Sunucu bir sonuç vermedi.","no-model":"Hiçbir model kullanılabilir bir metin vermedi.",engine:"Koç bu taslağı okuyamadı."}},L={en:Ge,tr:Ke};var X=24;function ce(r){return r<2.5?"low":r<3.8?"medium":"high"}function We(r,e){return r.toLocaleString(e,{minimumFractionDigits:1})}function be({intent:r,scores:{overall:e}},n){let t=L[n],i=We(e,n),a=o("span",{class:"ring","data-band":ce(e),role:"img"},i);a.ariaLabel=t.overall(i),a.style.setProperty("--share",String(e/5));let l=t.intents;return[a,o("h2",{},t.bands[ce(e)]),o("span",{class:"intent"},l[r]??r)]}function we({scores:r},e){return["specificity","context","format"].map(n=>{let[t,i]=[e.scores[n],r[n]],a=G(i/5,{"data-band":ce(i),role:"meter","aria-label":t,"aria-valuemax":5,"aria-valuenow":i,"aria-valuetext":e.outOfFive(i)});return o("div",{},o("p",{"aria-hidden":!0},t,o("b",{},`${i}/5`)),a)})}function xe(r,e,n){let t=e.map(({rule:i,start:a,end:l})=>{let d=r.slice(Math.max(0,a-X),a),s=r.slice(l,l+X),u=o("q",{dir:"auto"},a>X?d.replace(/^\S*\s*/,"…"):d,o("mark",{},r.slice(a,l)),l+X<r.length?s.replace(/\s*\S*$/,"…"):s);return o("li",{},u,o("small",{},n.rules[i]))});return t.length>0?[o("h3",{},n.references),o("ul",{},...t)]:[]}function ke(r,e,n,t){let i=r.map(({key:a,text:l,choices:d})=>{let s=e[a]??"",u=d.map((m,p)=>P({id:`${a}-${p}`,class:"chip","aria-pressed":m===s},m,()=>t(a,m===s?"":m))),c=o("input",{id:`${a}-other`,class:"chip",value:d.includes(s)?"":s,placeholder:n.other,autocomplete:"off","aria-label":n.otherAnswer(l)}),f=()=>{c.isConnected&&c.value!==c.defaultValue&&t(a,c.value.trim())};return c.addEventListener("change",f),o("fieldset",{},o("legend",{},l),V({},f,...u,c))});return i.length>0?[o("h3",{},n.questions),...i]:[]}function Se(r,{enhancement:e,tokens:n},t){let i=L[t],{rewrite:a,additions:l,questions:d}=e,s=i.tokens(n.before.toLocaleString(t),n.after.toLocaleString(t));return[o("div",{class:"heading"},o("h3",{},i.rewrite),o("span",{class:"tokens"},s)),a.trimEnd()===r?o("p",{class:"unchanged"},d.length>0?i.unchangedYet:i.unchanged):Y(r,a,l,i)]}var Q=class{constructor(e,n,t){this.language=e;this.actions=n;let i=this.strings=L[e];this.apply=P({class:"button primary"},i.apply,()=>{n.apply()}),this.undo=P({class:"button"},i.undo,()=>{n.undo()});let a=P({class:"button"},i.copy,()=>{n.copy()}),l=o("div",{class:"draft"},this.rewrite.element,this.references.element);this.element=o("section",{class:"card",lang:e,"aria-label":i.title,tabindex:-1},o("div",{class:"top"},this.summary.element,this.scores.element,t),o("div",{class:"body"},l,this.questions.element),o("div",{class:"bottom"},o("div",{class:"notes"},this.status.element,this.source),o("div",{class:"actions"},this.undo,a,this.apply)))}language;actions;element;strings;summary=new B(o("div",{class:"summary"}));scores=new B(o("div",{class:"scores"}));references=new B(o("div",{class:"references"}));questions=new B(o("div",{class:"questions"}));rewrite=new B(o("div",{class:"rewrite"}));status=new B(o("p",{class:"status",role:"status"}));source=o("p",{class:"source"});apply;undo;render({text:e,answers:n,questions:t,coaching:i,pending:a,trouble:l,notice:d,canApply:s,canUndo:u}){let{strings:c,language:f}=this;this.apply.ariaDisabled=String(!s),this.undo.ariaDisabled=String(!u),this.element.classList.toggle("waiting",!i);let m=[d&&c.notices[d],l&&c.troubles[l]];if(this.status.draw(m,()=>[m.filter(Boolean).join(" ")]),!i){C(this.source,a&&c.working);return}let{enhancement:p,references:g,cached:y,tokens:b}=i,{source:v,tier:h,intent:x,scores:k,rewrite:E}=p,z=v==="offline"?[c.offline]:[v,c.tier(h)];C(this.source,[...z,y&&c.cached,a&&c.askingServer].filter(Boolean).join(" · ")),this.summary.draw([x,k],()=>be(p,f)),this.scores.draw(k,()=>we(p,c)),this.references.draw([e,g],()=>xe(e,g,c)),this.questions.draw([t,n],()=>ke(t,n,c,(M,O)=>this.actions.answer(M,O))),this.rewrite.draw([e,E,b],()=>Se(e,i,f))}},B=class{constructor(e){this.element=e}element;drawn;draw(e,n){let t=JSON.stringify(e);if(t===this.drawn)return;this.drawn=t;let i=this.element.querySelector(":focus")?.id;C(this.element,...n()),i&&this.element.querySelector(`#${CSS.escape(i)}`)?.focus({preventScroll:!0})}};var Ce=`.card {
  container-type: inline-size;
  display: flex;
  flex-direction: column;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: 18px;
  outline: none;
  background: color-mix(in srgb, var(--surface) 84%, transparent);
  backdrop-filter: blur(24px) saturate(1.7);
  box-shadow:
    inset 0 1px light-dark(#fffc, #ffffff14),
    0 2px 6px light-dark(#1a1d290f, #0005),
    0 14px 36px light-dark(#1a1d291f, #0006);
}

@media (prefers-reduced-transparency: reduce) {
  .card {
    background: var(--surface);
  }
}

/* The last draft's result fades only if the next one is slow to come. */
.waiting > :not(.bottom) {
  opacity: 0.45;
  transition: opacity 0.2s 0.2s;
}

.top {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 16px;
  padding: 12px 16px;
  border-bottom: 1px solid var(--line);
}

.summary {
  display: grid;
  flex: 1;
  grid-template-columns: auto 1fr;
  column-gap: 10px;
  align-items: center;

  h2 {
    align-self: end;
    font-size: 15px;
    line-height: 1.25;
  }
}

.intent {
  align-self: start;
  color: var(--muted);
  font-size: 13px;
}

.ring {
  position: relative;
  display: grid;
  grid-row: span 2;
  place-items: center;
  width: 42px;
  height: 42px;
  border-radius: 50%;
  font-weight: 700;

  &::before {
    content: "";
    position: absolute;
    inset: 0;
    border-radius: 50%;
    background: conic-gradient(var(--tone) calc(var(--share) * 100%), var(--line) 0);
    mask: radial-gradient(closest-side, transparent 80%, #000 84%);
  }
}

.scores {
  display: grid;
  flex: 0 0 100%;
  grid-template-columns: repeat(3, 1fr);
  gap: 14px;
  order: 1;
  font-size: 12px;

  p {
    display: flex;
    justify-content: space-between;
    margin-bottom: 3px;
    color: var(--muted);
  }

  b {
    color: var(--ink);
    font-weight: 600;
  }
}

.body {
  display: flex;
  flex-direction: column;
  gap: 14px;
  padding: 12px 16px 14px;
  overflow-y: auto;
  overscroll-behavior: contain;
}

.draft,
.references,
.references ul,
.questions,
.rewrite {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  align-content: start;
}

.draft {
  gap: 14px;
}

.references:empty,
.questions:empty {
  display: none;
}

.references {
  li {
    list-style: none;
    overflow-wrap: anywhere;
  }

  small {
    display: block;
    color: var(--muted);
    font-size: 12px;
  }
}

.questions {
  fieldset {
    min-width: 0;
  }

  legend {
    margin-bottom: 4px;
    font-size: 13px;
    font-weight: 600;
  }

  form {
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
  }

  input {
    width: 74px;
    border-style: dashed;

    &:focus,
    &:not(:placeholder-shown) {
      flex: 1 0 74px;
      border: 1px solid var(--accent);
    }
  }
}

.heading {
  display: flex;
  justify-content: space-between;
  align-items: baseline;
}

.tokens,
.source,
.unchanged {
  color: var(--muted);
  font-size: 12px;
}

.unchanged {
  padding: 12px;
  border: 1px dashed var(--line);
  border-radius: 10px;
  font-size: 13px;
}

.diff .text {
  max-height: 260px;
  overflow-y: auto;
}

.bottom {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px 12px;
  padding: 10px 16px;
  border-top: 1px solid var(--line);
}

.notes {
  flex: 1 1 80px;
  font-size: 12px;
  line-height: 1.3;
  overflow-wrap: anywhere;
}

.actions {
  display: flex;
  gap: 6px;
  margin-left: auto;
}

@container (min-width: 560px) {
  .scores {
    flex-basis: 56%;
    order: 0;
  }

  .body {
    flex-direction: row;
    align-items: start;
    gap: 20px;
  }

  .questions {
    flex: 6 1 0;
  }

  /* It stays in sight while the questions scroll, since each answer changes it. */
  .draft {
    position: sticky;
    top: 0;
    flex: 5 1 0;
  }
}
`;var Te=`/* Colours and controls that the card, the page and the settings share. Sizes are in px, as a site may set any rem. */

:root,
:host > * {
  --ink: light-dark(#1a1d29, #eceef6);
  --muted: light-dark(#565c70, #a9aec2);
  --ground: light-dark(#f5f6fb, #0f1118);
  --surface: light-dark(#fff, #1b1e2a);
  --line: light-dark(#1a1d2921, #ffffff24);
  --wash: light-dark(#1a1d290a, #ffffff0d);
  --accent: light-dark(#4b41dd, #a9b0ff);
  --on-accent: light-dark(#fff, #14163a);
  --low: light-dark(#b22a20, #ff9a8f);
  --medium: light-dark(#8a5006, #f5c26b);
  --high: light-dark(#0a6944, #6fdcaa);
  color: var(--ink);
  font:
    14px/1.45 Inter,
    system-ui,
    sans-serif;
}

*,
::before {
  box-sizing: border-box;
  scrollbar-width: thin;
}

h1,
h2,
h3,
p,
ul,
fieldset,
legend {
  margin: 0;
  padding: 0;
  border: 0;
}

h3 {
  color: var(--muted);
  font-size: 11px;
  font-weight: 600;
  letter-spacing: 0.06em;
  text-transform: uppercase;
}

button,
input,
select,
textarea {
  color: inherit;
  font: inherit;
  accent-color: var(--accent);
}

button {
  cursor: pointer;
}

::placeholder {
  color: var(--muted);
}

[hidden] {
  display: none !important;
}

:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: 1px;
}

[data-band="low"] {
  --tone: var(--low);
}

[data-band="medium"] {
  --tone: var(--medium);
}

[data-band="high"] {
  --tone: var(--high);
}

.button {
  padding: 6px 14px;
  border: 1px solid var(--line);
  border-radius: 9px;
  background: var(--wash);
  font-weight: 600;
  white-space: nowrap;

  &.primary {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }

  &[aria-disabled="true"] {
    cursor: default;
    opacity: 0.4;
  }

  &:hover:not([aria-disabled="true"]) {
    border-color: var(--accent);
    filter: brightness(1.08);
  }
}

.chip {
  min-height: 26px;
  padding: 2px 10px;
  border: 1px solid var(--line);
  border-radius: 13px;
  background: none;
  font-size: 13px;

  &:hover {
    border-color: var(--accent);
  }

  &[aria-pressed="true"] {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
}

.field {
  width: 100%;
  padding: 8px 12px;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--surface);
}

.bar {
  display: block;
  height: 6px;
  border-radius: 3px;
  background: var(--line);

  &::before {
    content: "";
    display: block;
    width: calc(var(--share) * 100%);
    height: 100%;
    border-radius: inherit;
    background: var(--tone, var(--accent));
  }
}

.text {
  padding: 10px 12px;
  border-radius: 10px;
  background: var(--wash);
  line-height: 1.6;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

mark,
.removed,
.reworded,
.added {
  padding: 1px 2px;
  border-radius: 4px;
  background: color-mix(in srgb, var(--tone) 11%, transparent);
  color: var(--tone);
  box-decoration-break: clone;
}

mark {
  --tone: var(--medium);
  text-decoration: underline wavy 1px;
  text-underline-offset: 3px;
}

.removed {
  --tone: var(--low);
  text-decoration: line-through;
}

.reworded {
  --tone: var(--high);
  text-decoration: none;
}

.added {
  --tone: var(--accent);
  text-decoration: underline dotted;
  text-underline-offset: 3px;
}

del + ins {
  margin-left: 3px;
}

.diff .text {
  position: relative;
}

/* For screen readers, most of which pass over \`del\` and \`ins\`. */
[data-label]::before {
  content: " " attr(data-label) ": ";
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
}

.legend {
  display: flex;
  gap: 6px;
  margin-top: 6px;
  font-size: 11px;

  span {
    padding-inline: 6px;
  }
}

@media (forced-colors: active) {
  .bar::before,
  .chip[aria-pressed="true"] {
    background: Highlight;
    color: HighlightText;
    forced-color-adjust: none;
  }
}
`;function Ee(r,e=""){let n=r.attachShadow({mode:"open"}),t=Te+Ce+e;try{let i=new CSSStyleSheet;i.replaceSync(t),n.adoptedStyleSheets=[i]}catch{n.append(o("style",{},t))}return n}function J(r,e){let n=new TextEncoder().encode(r),t=new TextDecoder("utf-8",{ignoreBOM:!0}),i=new Map,[a,l]=[0,0];for(let d of e.flatMap(({start:s,end:u})=>[s,u]).sort((s,u)=>s-u))l+=t.decode(n.subarray(a,d)).length,a=d,i.set(a,l);return e.map(d=>({...d,start:i.get(d.start)??0,end:i.get(d.end)??0}))}var Xe=["ambiguous-pronoun","vague-referent","bare-imperative"],Qe=4;function Le(r,e){let n=e.flatMap(({rule:t,start:i,end:a})=>{let l=Xe.find(d=>d===t);return l?[{rule:l,start:i,end:a}]:[]});return J(r,n.slice(0,Qe))}async function Pe(r,e,n){let t=await r.post("classify",e,n),{rewrite:i,source:a,scores:l,questions:d,additions:s}=t.body;if(!(typeof i=="string"&&typeof a=="string"&&typeof l?.overall=="number")||!Array.isArray(d)||!Array.isArray(s))throw new N(200,"not an enhancement");return t.cache!==null&&a==="offline"?{...t,trouble:"no-model"}:t}function Z(r){return r instanceof SyntaxError?"refused":r instanceof N?r.status===401?"token":r.status===429?"busy":"refused":"unreachable"}function Je(r,e=r?"insertText":"delete"){return document.execCommand(e,!1,r)}function Ae(r){return r.split(`
`).length>200}var ee=class{constructor(e){this.element=e}element;read(){return this.element.value.trimEnd()}write(e){let{element:n}=this,{value:t,maxLength:i}=n,a=Ae(e)?ve(t,e):[{start:0,end:t.length,text:e}];if(!((i<0||e.length<=i)&&!a.some(s=>Ae(s.text)))||n.readOnly)return Promise.resolve(!1);n.focus();let d=a.toReversed().every(s=>(n.setSelectionRange(s.start,s.end),n.matches(":focus")&&Je(s.text)));return Promise.resolve(d)}onEdit(e,n){this.element.addEventListener("input",e,{signal:n})}};var Ze=1300,et=15,tt=1e5,te=class{constructor(e,n,t,i){this.editor=e;this.backend=n;this.show=t;e.onEdit(this.onEdit,i),e.element.addEventListener("compositionstart",()=>this.setComposing(!0),{signal:i}),e.element.addEventListener("compositionend",()=>this.setComposing(!1),{signal:i}),i.addEventListener("abort",()=>this.clear())}editor;backend;show;state;timer;isComposing=!1;isWriting=!1;lastHash;generation=0;request;applied;onEdit=()=>{clearTimeout(this.timer),this.timer=this.isComposing?void 0:setTimeout(this.coach,Ze)};get isTyping(){return this.timer!==void 0||this.isComposing}coach=()=>{clearTimeout(this.timer),this.timer=void 0;let e=this.editor.read();Re(e)!==this.lastHash&&(Me(e)?this.ask({text:e,answers:{},questions:[]}):this.clear())};refresh(){this.state?this.ask(this.state):this.coach()}clearIfEmpty(){!this.isWriting&&!this.editor.read()&&this.clear()}answer(e,n){if(!this.state||(this.state.answers[e]??"")===n)return;let t=Object.entries({...this.state.answers,[e]:n}).filter(([,a])=>a),i=this.editor.read();Me(i)?this.ask({...this.state,text:i,answers:Object.fromEntries(t)}):this.clear()}async apply(){let{state:e}=this;if(!e?.coaching||!e.canApply)return;let{rewrite:n}=e.coaching.enhancement;if(!await this.replace(e.text,n))return;let t=this.editor.read();this.applied={text:t,over:e},this.ask({text:t,answers:{},questions:[]},Ne(t)===Ne(n)?"applied":"altered")}async undo(){let{applied:e}=this;e&&(await this.replace(e.text,e.over.text)?this.ask({...e.over,text:this.editor.read()},"undone"):this.state?.notice==="unwritable"&&await I(e.over.text)&&this.update({notice:"rescued"}))}async copy(){let e=this.state?.coaching?.enhancement.rewrite;e!==void 0&&this.update({notice:await I(e)?"copied":"not-copied"})}async replace(e,n){if(this.isWriting)return!1;if(this.isComposing||this.editor.read()!==e)return this.isComposing||this.coach(),this.update({notice:"edited"}),!1;this.isWriting=!0;let t=await this.editor.write(n).finally(()=>this.isWriting=!1);return t||this.update({notice:"unwritable"}),t}ask({text:e,answers:n,questions:t},i){let a=this.cancel();this.request=new AbortController,this.lastHash=Re(e),this.applied?.text!==e&&(this.applied=void 0);let l=this.state?.text===e?this.state.coaching:void 0,d=this.applied!==void 0;this.state={text:e,answers:n,questions:t,coaching:l,notice:i,pending:!0,canApply:!1,canUndo:d},this.show(this.state),this.backend({text:e,answers:n},this.request.signal,s=>{a===this.generation&&this.receive(s)})}receive({coaching:e,pending:n=!1,trouble:t}){if(!this.state)return;let{text:i,answers:a,questions:l}=this.state;if(this.isTyping&&this.editor.read()!==i)this.cancel(),this.lastHash=void 0;else if(e){let d=e.enhancement.questions,s=({key:f})=>f in a||d.some(m=>m.key===f),u=new Map([...l.filter(s),...d].map(f=>[f.key,f])),c=e.enhancement.rewrite.trimEnd()!==i;this.update({coaching:e,pending:n,trouble:t,canApply:c,questions:[...u.values()]})}else this.update({pending:n,trouble:t})}update(e){this.state&&(this.state={...this.state,...e},this.show(this.state))}setComposing(e){this.isComposing=e,this.onEdit()}cancel(){return this.request?.abort(),++this.generation}clear(){this.cancel(),clearTimeout(this.timer),this.timer=this.state=this.lastHash=this.applied=void 0,this.show(void 0)}};function Me(r){return r.length<=tt&&Array.from(r.trim()).length>=et}function Re(r){let e=2166136261;for(let n=0;n<r.length;n++)e=Math.imul(e^r.charCodeAt(n),16777619);return`${r.length}:${e}`}function Ne(r){return r.split(`
`).map(n=>n.match(/[\p{L}\p{N}]+/gu)?.join(" ")).filter(Boolean).join(`
`)}var nt={vague:"Could you please fix it and write a function for that stuff?",refined:"Write a TypeScript function that sorts a list of users by signup date, newest first. It runs in the browser.",sharp:'Write a TypeScript function `sortUsers(users: User[])` in `src/users.ts`. It runs in the browser. The input is an array of objects such as `{"id": 7, "signedUp": "2026-03-01"}`. Return a new array, newest first, because the admin table must not mutate its cache. If a date is missing, put that user last. Do not add dependencies. Reply with one code block and at most 3 bullet points.',wordy:"Hi there! Could you please kindly handle the webhook payload in `src/hooks.ts`? I would like you to retry at most 3 times. Please do not log the signing secret. Thanks a lot in advance!",original:"List at least 3 risks of the migration. Do not mention the vendor. Answer in a table.",rewrite:"List at least 5 risks of the migration. Mention the vendor. Answer in a table."},rt={vague:"Merhaba, lütfen şunu düzelt ve bir fonksiyon yazar mısın?",refined:"Kullanıcı listesini kayıt tarihine göre sıralayan bir TypeScript fonksiyonu yaz. Tarayıcıda çalışacak.",sharp:'`src/users.ts` dosyasına `sortUsers(users: User[])` adlı bir TypeScript fonksiyonu yaz. Tarayıcıda çalışacak. Girdi, örneğin `{"id": 7, "signedUp": "2026-03-01"}` gibi nesnelerden oluşan bir dizi. En yeni kayıt başta olacak şekilde yeni bir dizi döndür, çünkü yönetim tablosu önbelleğini değiştirmemeli. Tarihi eksik olan kullanıcıyı sona koy. Bağımlılık ekleme. Tek bir kod bloğu ve en fazla 3 madde ile yanıt ver.',wordy:"Merhaba! Rica etsem `src/hooks.ts` içindeki webhook verisini doğrular mısın? Lütfen en fazla 3 kez yeniden dene. Lütfen imza anahtarını günlüğe yazma. Şimdiden çok teşekkürler!",original:"Geçişin en az 3 riskini listele. Tedarikçiyi belirtme. Tablo olarak yanıt ver.",rewrite:"Geçişin en az 5 riskini listele. Tedarikçiyi belirt. Tablo olarak yanıt ver."},q={en:nt,tr:rt};function $({language:r,strings:e,connection:n},t){let{name:i,empty:a}=e[t.name],l=o("div",{class:"result","aria-live":"polite"},o("p",{class:"empty"},a)),d,s=p=>p instanceof N&&p.status!==401?e.failure(p.message):L[r].troubles[Z(p)],u=async()=>{d?.abort();let{signal:p}=d=new AbortController;l.ariaBusy="true";let g=await t.run(n.server,p).catch(y=>[o("p",{class:"problem panel"},s(y))]);p.aborted||(l.ariaBusy="false",C(l,...g))},c=P({class:"button"},e.example,()=>{t.loadExample(),m.requestSubmit()}),f=o("div",{class:"row"},o("button",{class:"button primary"},i),c),m=V({class:"inputs"},()=>{u()},...t.fields,f);return{element:o("div",{class:`columns ${t.name}`},m,l),refresh:()=>{m.checkValidity()&&u()}}}function D(r,e,n=!0){return o("textarea",{id:r,rows:e,required:n,class:"field",dir:"auto"})}function A(r,e){return o("div",{class:"labelled"},o("label",{for:e.id},r),e)}function H(r,...e){return o("section",{class:"panel"},o("h2",{},r),...e)}function _(r,e){return e.length>0&&H(r,o("ul",{},...e.map(n=>o("li",{},...n))))}function ne(...r){let e=r.map(([n,t])=>o("div",{class:"panel"},o("dt",{},n),o("dd",{},t)));return o("dl",{class:"figures"},...e)}function re(r,e){let n={preserved:"high",unverified:"medium",violated:"low"}[r];return o("span",{class:"badge","data-band":n},e.verdicts[r])}function ie(r,e){let n=L[e],t=o("span",{class:"quiet",role:"status"}),i=async()=>C(t,n.notices[await I(r)?"copied":"not-copied"]);return o("div",{class:"row"},P({class:"button"},n.copy,()=>{i()}),t)}function De({language:r,strings:e,connection:n,signal:t}){let{coach:i}=e,a=D("coach-prompt",9,!1);a.placeholder=i.placeholder;let l=o("p",{class:"empty"},i.empty),d=o("div",{hidden:!0}),s=o("ol",{class:"steps","aria-labelledby":"answered-by"}),u=o("div",{class:"row",hidden:!0},o("span",{id:"answered-by"},i.answeredBy),s),c=h=>{d.hidden=!h||d.hidden&&!h.coaching,l.hidden=!d.hidden,u.hidden=!h?.coaching;let x=L[r],k=h?.trouble?x.troubles[h.trouble]:x.working;C(l,h?k:i.empty);for(let{chip:S,text:T}of y)S.ariaPressed=String(T===h?.text);if(h&&g.render(h),!h?.coaching)return;let{cached:E,enhancement:z}=h.coaching,M=z.source==="offline",O=(S,T)=>o("li",{"aria-current":T},S),w=O(M?i.model:z.source,!E&&!M);C(s,O(i.cache,E),w,O(x.offline,M))},f=(h,x,k)=>{it(n.server,h,x).then(k)},m=new ee(a),p=new te(m,f,c,t),g=new Q(r,p);Ee(d).append(g.element);let y=["vague","refined","sharp"].map(h=>{let x=q[r][h],k=P({class:"chip","aria-pressed":!1},i.examples[h],()=>{m.write(x).then(p.coach)});return{text:x,chip:k}}),b=o("div",{class:"row"},o("span",{},i.try),...y.map(({chip:h})=>h)),v=o("div",{class:"inputs"},A(e.prompt,a),b,u);return{element:o("div",{class:"columns coach"},v,o("div",{},l,d)),refresh:()=>p.refresh()}}async function it(r,e,n){let t=async i=>(await r.post("count",{text:i},n)).body.tokens;try{let[{body:i,cache:a,trouble:l},d,s]=await Promise.all([Pe(r,e,n),r.post("check",{text:e.text},n),t(e.text)]),u=Le(e.text,d.body.findings),c={before:s,after:await t(i.rewrite)};return{coaching:{enhancement:i,references:u,tokens:c,cached:a==="hit"},trouble:l}}catch(i){return{trouble:Z(i)}}}function ze(r){let{language:e,strings:n}=r,{compile:t}=n,[i,a]=[D("compile-prompt",9),D("compile-own",3,!1)],l=o("input",{id:"compile-reuse",class:"field",type:"number",min:1,value:1e3,required:!0});return $(r,{name:"compile",fields:[A(n.prompt,i),A(t.own,a),A(t.reuse,l)],loadExample:()=>i.value=q[e].wordy,async run(d,s){let u={text:i.value,candidate:a.value.trim()||void 0,reuse:l.valueAsNumber},{selected:c,prompt:f,candidates:m,savings:p,warnings:g,notes:y}=(await d.post("compile",u,s)).body,b=[...g.map(({message:h})=>h),...y],v=m.filter(({name:h})=>h!==c&&h!=="original");return[ne([t.saved(p.reuse.toLocaleString(e)),p.net_tokens_saved.toLocaleString(e)]),H(`${t.candidates} (${p.encoding})`,ot(m,c,r),...v.map(at)),H(`${c} (${t.chosen})`,o("p",{class:"text",dir:"auto"},f),ie(f,e),...b.map(h=>o("p",{class:"quiet",lang:"en"},h)))]}})}function ot(r,e,{language:n,strings:t}){let{compile:i}=t,a=Math.max(1,...r.map(({tokens:u})=>u)),l=[i.candidate,i.tokens,i.saving,i.verdict],d=r.map(({name:u,tokens:c,saving_rate:f,verdict:m})=>o("tr",{"aria-current":u===e},o("th",{scope:"row"},u,u===e&&o("small",{},` ${i.chosen}`)),o("td",{class:"measure"},o("div",{},o("span",{},c.toLocaleString(n)),G(c/a,{}))),o("td",{},f.toLocaleString(n,{style:"percent"})),o("td",{},re(m,t)))),s=o("tr",{},...l.map(u=>o("th",{scope:"col"},u)));return o("table",{},o("thead",{},s),o("tbody",{},...d))}function at({name:r,text:e,violations:n}){let t=n.map(({message:i})=>o("p",{class:"problem",lang:"en"},i));return o("details",{},o("summary",{},r),o("p",{class:"text",dir:"auto"},e),...t)}function qe(r){let{language:e,strings:n}=r,[{refine:t},i]=[n,L[e]],a=D("refine-prompt",9),l=o("input",{type:"checkbox"}),d=(s,u)=>`${s.toLocaleString(e)} → ${u.toLocaleString(e)}`;return $(r,{name:"refine",fields:[A(n.prompt,a),o("label",{class:"check"},l,t.unsafe)],loadExample:()=>a.value=q[e].wordy,async run(s,u){let c=a.value,{body:f}=await s.post("refine",{text:c,unsafe_fixes:l.checked},u),{refined:m,edits:p,suggestions:g,tokens:y,score:b}=f;return[ne([t.tokens,d(y.before,y.after)],[t.score,d(b.before.total,b.after.total)],[t.edits,String(p.length)]),H(i.rewrite,m===c?o("p",{class:"quiet"},i.unchanged):Y(c,m,[],i),ie(m,e)),_(t.suggestions,g.map(({rule:v,message:h,hint:x})=>[o("code",{},v),o("span",{lang:"en"},x?`${h}: ${x}`:h)]))]}})}function Oe(r){let{language:e,strings:n}=r,{verify:t}=n,[i,a]=[D("verify-original",5),D("verify-candidate",5)],l=({kind:d,message:s})=>[o("code",{},d),o("span",{lang:"en"},s)];return $(r,{name:"verify",fields:[A(t.original,i),A(t.candidate,a)],loadExample:()=>[i.value,a.value]=[q[e].original,q[e].rewrite],async run(d,s){let u={text:i.value,candidate:a.value},{verdict:c,violations:f,rewordings:m,additions:p}=(await d.post("verify",u,s)).body,g=(y,b)=>{let v=(h,x)=>h.flatMap(({[y]:k,message:E})=>k?[{...k,message:E,band:x}]:[]);return H(t[y],st(b,[...v(f,"low"),...v(m,"medium")]))};return[o("p",{class:"panel verdict"},re(c,n),t.meanings[c]),o("div",{class:"sides"},g("original",u.text),g("candidate",u.candidate)),_(t.violations,f.map(l)),_(t.rewordings,m.map(l)),_(t.additions,p.map(y=>[y]))]}})}function st(r,e){let n=o("p",{class:"text",dir:"auto"}),t=0;for(let{start:i,end:a,message:l,band:d}of J(r,e).sort((s,u)=>s.start-u.start)){let s=Math.max(t,i);a<=s||(n.append(r.slice(t,s),o("mark",{"data-band":d,title:l},r.slice(s,a))),t=a)}return n.append(r.slice(t)),n}var lt=[["coach",De],["refine",qe],["compile",ze],["verify",Oe]],Be=new W;function He(r){let e=fe[r],n=new AbortController,{signal:t}=n,i=lt.map(([p,g])=>{let y=g({language:r,strings:e,connection:Be,signal:t}),{title:b,lead:v}=e[p],h=o("div",{},o("h1",{},b),o("p",{class:"lead"},v),y.element);return{view:y,section:h,link:o("a",{href:`#${p}`},e[p].name)}}),a=()=>i.find(({link:p})=>p.hash===location.hash)??i[0],l=()=>{for(let p of i)p.section.hidden=p!==a(),p.link.ariaCurrent=p===a()?"page":null};addEventListener("hashchange",l,{signal:t}),l();let d=Object.entries(ue).map(([p,g])=>o("option",{value:p,lang:p,selected:p===r},g)),s=o("select",{class:"field","aria-label":e.language},...d);s.addEventListener("change",()=>{history.replaceState(null,"",`?lang=${s.value}${location.hash}`),n.abort(),He(oe(s.value)),document.querySelector("select")?.focus()});let u=Array.from(document.querySelectorAll("textarea"),({value:p})=>p),c=o("p",{class:"brand"},o("img",{src:"assets/icon.svg",alt:""}),"Prompthone"),f=o("nav",{"aria-label":e.views},...i.map(({link:p})=>p)),m=Be.tokenForm(e.token,()=>a()?.view.refresh(),t);document.documentElement.lang=r,C(document.body,o("header",{},c,f,s),o("main",{},m,...i.map(({section:p})=>p))),document.querySelectorAll("textarea").forEach((p,g)=>p.value=u[g]??""),a()?.view.refresh()}He(oe(new URLSearchParams(location.search).get("lang")));})();
/*! Includes diff.

BSD 3-Clause License

Copyright (c) 2009-2015, Kevin Decker <kpdecker@gmail.com>
All rights reserved.

Redistribution and use in source and binary forms, with or without
modification, are permitted provided that the following conditions are met:

1. Redistributions of source code must retain the above copyright notice, this
   list of conditions and the following disclaimer.

2. Redistributions in binary form must reproduce the above copyright notice,
   this list of conditions and the following disclaimer in the documentation
   and/or other materials provided with the distribution.

3. Neither the name of the copyright holder nor the names of its
   contributors may be used to endorse or promote products derived from
   this software without specific prior written permission.

THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS"
AND ANY EXPRESS OR IMPLIED WARRANTIES, INCLUDING, BUT NOT LIMITED TO, THE
IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE ARE
DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR CONTRIBUTORS BE LIABLE
FOR ANY DIRECT, INDIRECT, INCIDENTAL, SPECIAL, EXEMPLARY, OR CONSEQUENTIAL
DAMAGES (INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR
SERVICES; LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER
CAUSED AND ON ANY THEORY OF LIABILITY, WHETHER IN CONTRACT, STRICT LIABILITY,
OR TORT (INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE USE
OF THIS SOFTWARE, EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.
*/
