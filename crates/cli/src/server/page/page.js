"use strict";(()=>{function o(r,e={},...n){let t=document.createElement(r);for(let[i,a]of Object.entries(e))(i.startsWith("aria-")?a===void 0:a===void 0||a===!1)||t.setAttribute(i,String(a));return C(t,...n),t}function C(r,...e){r.replaceChildren(...e.filter(n=>n!==!1&&n!==void 0))}function P(r,e,n){let t=o("button",{type:"button",...r},e);return t.addEventListener("click",n),t}function B(r,e,...n){let t=o("form",r,...n);return t.addEventListener("submit",i=>{i.preventDefault(),e()}),t}function j(r,e){let n=o("span",{class:"bar",...e});return n.style.setProperty("--share",String(r)),n}async function G(r){try{return await navigator.clipboard.writeText(r),!0}catch{let e=t=>{t.clipboardData?.setData("text/plain",r),t.preventDefault(),t.stopImmediatePropagation()};addEventListener("copy",e,!0);let n=document.execCommand("copy");return removeEventListener("copy",e,!0),n}}var pe={en:"English",tr:"Türkçe"};function oe(r){return[r,...navigator.languages].map(n=>n?.split("-")[0]).find(n=>n==="en"||n==="tr")??"en"}var N=class extends Error{constructor(n,t){super(t);this.status=n}status},K=class{constructor(e,n){this.url=e;this.token=n}url;token;post(e,n,t){return this.send(e,{method:"POST",body:JSON.stringify(n),signal:t})}async countModels(e){let{body:n}=await this.send("models",{signal:e});return n.models.length}async send(e,n){let t=new Headers({"Content-Type":"application/json"});this.token&&t.set("Authorization",`Bearer ${this.token}`);let i=await fetch(`${this.url}v1/${e}`,{...n,headers:t,redirect:"error"});if(!i.ok){let a=await i.json().catch(()=>null);throw new N(i.status,a?.error??`HTTP ${i.status}`)}return{body:await i.json(),cache:i.headers.get("Hone-Cache")}}},ue="\\s*[!-~]*\\s*";var F=class{token="";get server(){return new K(new URL(".",location.href).href,this.token)}tokenForm(e,n,t){let i=o("input",{class:"field",type:"password",pattern:ue,autocomplete:"off"}),a=o("p",{class:"problem",role:"alert"}),l=async()=>{let u=await this.server.countModels(t).catch(f=>f),p=u instanceof N&&u.status===401;s.hidden=!p,C(a,p&&this.token!==""&&e.wrong),!p&&i.value&&n()},s=B({class:"token panel",hidden:!0},()=>{this.token=i.value.trim(),l()},o("label",{},e.label,i),o("button",{class:"button primary"},e.use),a);return l(),s}};var He={views:"Views",language:"Language",prompt:"Prompt",example:"Load an example",failure:r=>`The server refused: ${r}`,verdicts:{preserved:"Preserved",unverified:"Unverified",violated:"Violated"},token:{label:"This server needs its token, the value of HONE_SERVE_TOKEN.",wrong:"The server refused that token.",use:"Use token"},coach:{name:"Coach",title:"Sharpen a prompt as you type",lead:"Pause for a moment, and the coach scores the draft, asks what it leaves open and offers a rewrite.",placeholder:"Type a prompt, or try an example.",empty:"The coach speaks up once a draft has 15 characters.",try:"Examples",examples:{vague:"Vague",refined:"Refined",sharp:"Sharp"},answeredBy:"Answered by",cache:"Cache",model:"Model"},refine:{name:"Refine",title:"Cut what adds nothing",lead:"Filler and repetition go. Code, numbers, negations and quoted material stay as they are.",empty:"The tightened prompt appears here.",unsafe:"Also apply fixes that can shift the meaning",tokens:"Tokens",score:"Specificity, out of 100",edits:"Edits",suggestions:"Left for you to decide"},compile:{name:"Compile",title:"Find the cheapest version that asks for the same",lead:"Each candidate is counted and checked against the original before one is chosen.",empty:"The candidates appear here.",own:"Your own version (optional)",reuse:"Calls that will use it",candidates:"Candidates",candidate:"Candidate",tokens:"Tokens",saving:"Saving",verdict:"Verdict",chosen:"chosen",saved:r=>`Tokens saved over ${r} calls`},verify:{name:"Verify",title:"Does the rewrite still ask for the same thing?",lead:"Numbers, negations, names and whole instructions are compared, within a language or across the two.",empty:"The verdict appears here.",original:"Original",candidate:"Rewrite",meanings:{preserved:"Every fact and content word is accounted for.",unverified:"The hard facts hold, but the wording differs beyond what can be checked.",violated:"A hard fact changed, or an instruction came or went."},violations:"Violations",rewordings:"Rewordings",additions:"Additions"}},Ve={views:"Görünümler",language:"Dil",prompt:"İstem",example:"Örnek yükle",failure:r=>`Sunucu isteği reddetti: ${r}`,verdicts:{preserved:"Korundu",unverified:"Doğrulanamadı",violated:"Bozuldu"},token:{label:"Bu sunucu erişim anahtarını, yani HONE_SERVE_TOKEN değerini istiyor.",wrong:"Sunucu bu anahtarı kabul etmedi.",use:"Anahtarı kullan"},coach:{name:"Koç",title:"İsteminizi yazarken netleştirin",lead:"Bir an durduğunuzda koç taslağı puanlar, eksik kalanları sorar ve yeni bir hâlini önerir.",placeholder:"Bir istem yazın ya da bir örnek deneyin.",empty:"Taslak 15 karaktere ulaşınca koç devreye girer.",try:"Örnekler",examples:{vague:"Belirsiz",refined:"İyileştirilmiş",sharp:"Net"},answeredBy:"Yanıtlayan",cache:"Önbellek",model:"Model"},refine:{name:"Sadeleştir",title:"Bir şey katmayanı çıkarın",lead:"Dolgu sözler ve tekrarlar gider. Kod, sayılar, olumsuzluklar ve alıntılar olduğu gibi kalır.",empty:"Sadeleşen istem burada görünür.",unsafe:"Anlamı kaydırabilecek düzeltmeleri de uygula",tokens:"Token",score:"Belirginlik, 100 üzerinden",edits:"Düzeltme",suggestions:"Kararı size kalanlar"},compile:{name:"Derle",title:"Aynı şeyi isteyen en ucuz sürümü bulun",lead:"Seçimden önce her adayın token sayısı hesaplanır ve aday asıl metinle karşılaştırılır.",empty:"Adaylar burada görünür.",own:"Kendi sürümünüz (isteğe bağlı)",reuse:"Kullanılacağı çağrı sayısı",candidates:"Adaylar",candidate:"Aday",tokens:"Token",saving:"Tasarruf",verdict:"Sonuç",chosen:"seçildi",saved:r=>`${r} çağrıda kazanılan token`},verify:{name:"Doğrula",title:"Yeni metin hâlâ aynı şeyi mi istiyor?",lead:"Sayılar, olumsuzluklar, adlar ve talimatlar aynı dilde ya da iki dil arasında karşılaştırılır.",empty:"Sonuç burada görünür.",original:"Asıl metin",candidate:"Yeni metin",meanings:{preserved:"Her bilginin ve her anlamlı sözcüğün karşılığı var.",unverified:"Kesin bilgiler korunuyor, ancak ifade denetlenebilenin ötesinde farklı.",violated:"Kesin bir bilgi değişmiş ya da bir talimat eklenmiş veya çıkarılmış."},violations:"İhlaller",rewordings:"İfade farkları",additions:"Eklemeler"}},me={en:He,tr:Ve};var Be=0,fe=0;function W(r){if(++Be%10==0&&Date.now()-fe>=50){fe=Date.now(),setTimeout(r,0);return}let{port1:e,port2:n}=new MessageChannel;e.onmessage=()=>{e.close(),r()},n.postMessage(void 0)}var I=class r{diff(e,n,t={}){let i;typeof t=="function"?(i=t,t={}):"callback"in t&&(i=t.callback);let a=this.castInput(e,t),l=this.castInput(n,t),d=this.removeEmpty(this.tokenize(a,t)),s=this.removeEmpty(this.tokenize(l,t));return this.diffWithOptionsObj(d,s,t,i)}diffWithOptionsObj(e,n,t,i){var a;let l=w=>{let S=[];for(let R=w;R;){let U=R.previousComponent;delete R.previousComponent,S.push(R),R=U}S.reverse(),c&&(S=this.expandDiscarded(S,c,t));let T=this.buildValues(S,n,e);if(T=this.postProcess(T,t),i){W(function(){i(T)});return}else return T},d=1,s=e.length+n.length;t.maxEditLength!=null&&(s=Math.min(s,t.maxEditLength));let u=(a=t.timeout)!==null&&a!==void 0?a:1/0,p=Date.now()+u,f=e.map(w=>this.normalizeToken(w,t)),m=n.map(w=>this.normalizeToken(w,t)),c=this.buildDiscardPlan(e,n,f,m,t),g=c?c.discard.oldSkNorm:f,y=c?c.discard.newSkNorm:m,b=y.length,v=g.length;if(c&&(s-=c.discard.discardedOld+c.discard.discardedNew),s<0){i&&W(function(){i(void 0)});return}let h={oldPos:-1,lastComponent:void 0},x=this.extractCommon(h,y,g,0,t);if(h.oldPos+1>=v&&x+1>=b)return l(h.lastComponent);let k=b+1,E=new Array(v+b+3);E[k]=h;let z=-1/0,M=1/0;h.oldPos+1>=v&&(M=-1),x+1>=b&&(z=1);let O=()=>{for(let w=Math.max(z,-d);w<=Math.min(M,d);w+=2){let S,T=E[k+w-1],R=E[k+w+1];T&&(E[k+w-1]=void 0);let U=R&&R.oldPos-w<b,ce=T&&T.oldPos+1<v;if(!U&&!ce){E[k+w]=void 0;continue}if(!ce||U&&T.oldPos<R.oldPos?S=this.addToPath(R,!0,!1,0,t):S=this.addToPath(T,!1,!0,1,t),x=this.extractCommon(S,y,g,w,t),S.oldPos+1>=v&&x+1>=b)return l(S.lastComponent)||!0;E[k+w]=S,S.oldPos+1>=v&&(M=Math.min(M,w-1)),x+1>=b&&(z=Math.max(z,w+1))}d++};if(i)(function w(){W(function(){if(d>s||Date.now()>p)return i(void 0);O()||w()})})();else for(;d<=s&&Date.now()<=p;){let w=O();if(w)return w}}addToPath(e,n,t,i,a){let l=e.lastComponent;return l&&!a.oneChangePerToken&&l.added===n&&l.removed===t?{oldPos:e.oldPos+i,lastComponent:{count:l.count+1,added:n,removed:t,previousComponent:l.previousComponent}}:{oldPos:e.oldPos+i,lastComponent:{count:1,added:n,removed:t,previousComponent:l}}}extractCommon(e,n,t,i,a){let l=n.length,d=t.length,s=e.oldPos,u=s-i,p=0;for(;u+1<l&&s+1<d&&this.equals(t[s+1],n[u+1],a);)u++,s++,p++,a.oneChangePerToken&&(e.lastComponent={count:1,previousComponent:e.lastComponent,added:!1,removed:!1});return p&&!a.oneChangePerToken&&(e.lastComponent={count:p,previousComponent:e.lastComponent,added:!1,removed:!1}),e.oldPos=s,u}equals(e,n,t){return t.comparator?t.comparator(e,n):e===n}normalizeToken(e,n){return n.ignoreCase&&typeof e=="string"?e.toLowerCase():e}buildDiscardPlan(e,n,t,i,a){if(a.comparator||this.equals!==r.prototype.equals)return;let l=Math.min(t.length,i.length),d=0;for(;d<l&&t[d]===i[d];)d++;let s=new Set;for(let c=d;c<t.length;c++)s.add(t[c]);let u=new Set;for(let c=d;c<i.length;c++)u.add(i[c]);function p(c,g){let y=[],b=[];for(let v=d;v<c.length;v++)!Number.isNaN(c[v])&&g.has(c[v])&&(y.push(c[v]),b.push(v));return{skNorm:y,skToOrig:b}}let f=p(t,u),m=p(i,s);return{prefixLen:d,discard:{oldSkNorm:f.skNorm,newSkNorm:m.skNorm,oldSkToOrig:f.skToOrig,newSkToOrig:m.skToOrig,discardedOld:t.length-d-f.skNorm.length,discardedNew:i.length-d-m.skNorm.length}}}expandDiscarded(e,n,t){let{prefixLen:i,discard:a}=n,l=i+a.discardedOld+a.oldSkNorm.length,d=i+a.discardedNew+a.newSkNorm.length,s=[];function u(g,y,b){if(t.oneChangePerToken)for(let v=0;v<g;v++)s.push({added:y,removed:b,count:1});else g&&s.push({added:y,removed:b,count:g})}u(i,!1,!1);let p=0,f=0,m=i,c=i;for(let g of e)if(g.added)f+=g.count;else if(g.removed)p+=g.count;else{let y=0;for(let b=0;b<g.count;b++){let v=a.oldSkToOrig[p++],h=a.newSkToOrig[f++];(v!==m||h!==c)&&(u(y,!1,!1),y=0,u(v-m,!1,!0),u(h-c,!0,!1)),y++,m=v+1,c=h+1}u(y,!1,!1)}return u(l-m,!1,!0),u(d-c,!0,!1),s}removeEmpty(e){let n=[];for(let t=0;t<e.length;t++)e[t]&&n.push(e[t]);return n}castInput(e,n){return e}tokenize(e,n){return Array.from(e)}join(e){return e.join("")}postProcess(e,n){return e}get useLongestToken(){return!1}buildValues(e,n,t){let i=e.length,a=0,l=0,d=0;for(;a<i;a++){let s=e[a];if(s.removed)s.value=this.join(t.slice(d,d+s.count)),d+=s.count;else{if(!s.added&&this.useLongestToken){let u=n.slice(l,l+s.count);u=u.map(function(p,f){let m=t[d+f];return m.length>p.length?m:p}),s.value=this.join(u)}else s.value=this.join(n.slice(l,l+s.count));l+=s.count,s.added||(d+=s.count)}}return e}};var ae=class extends I{tokenize(e){return e.slice()}join(e){return e}removeEmpty(e){return e}},he=new ae;function se(r,e,n){return he.diff(r,e,n)}var $e=1500,ge=new RegExp("[\\p{L}\\p{M}\\p{N}_]+(?:['’][\\p{L}\\p{M}]+)*|\\n|[^\\S\\n]+|\\P{M}[\\p{M}\\p{Emoji_Modifier}]*(?:\\u200d\\P{M}\\p{M}*)*|\\p{M}+","gu");function ye(r,e){let[n,t]=[r.match(ge)??[],e.match(ge)??[]],i=se(n,t,{maxEditLength:$e});if(!i)return[{removed:r,added:e}];let a=[];return i.forEach((l,d)=>{let s=l.value.join(""),u=!l.added&&!l.removed&&(s!==" "||d===0||d===i.length-1),[p,f]=[l.added?"":s,l.removed?"":s],m=a.at(-1);u?a.push({kept:s}):!m||"kept"in m?a.push({removed:p,added:f}):Object.assign(m,{removed:m.removed+p,added:m.added+f})}),a}var le=160;function Y(r,e,n,t){let i=n.flatMap(p=>{let f=e.lastIndexOf(p);return f<0?[]:[{start:f,end:f+p.length}]}),a=o("p",{class:"text",tabindex:0,role:"group","aria-label":t.rewrite,dir:"auto"}),l=new Set,d=(p,f)=>{let[,m="",c=""]=/^(\s*\n)?(.*)$/s.exec(f)??[];p!=="removed"&&a.append(m),c&&(l.add(p),a.append(o(p==="removed"?"del":"ins",{class:p,"data-label":t.diff[p]},c)))},s=0;for(let p of ye(r,e)){if("kept"in p){a.append(_e(p.kept)),s+=p.kept.length;continue}let f=s+p.added.length,m=Math.min(f,...i.filter(c=>c.end>s).map(({start:c})=>Math.max(c,s)));d("removed",p.removed),d("reworded",e.slice(s,m)),d("added",e.slice(m,f)),s=f}let u=[...l].map(p=>o("span",{class:p},t.diff[p]));return o("div",{class:"diff"},a,o("p",{class:"legend","aria-hidden":!0},...u))}function _e(r){return r.length<3*le?r:`${r.slice(0,le).replace(/\s+\S*$/,"")} […] ${r.slice(-le).replace(/^\S*\s+/,"")}`.toWellFormed()}var Ie={title:"Prompt coach",close:"Close",overall:r=>`Prompt score: ${r} out of 5`,outOfFive:r=>`${r} out of 5`,bands:{low:"Needs detail",medium:"Getting there",high:"Sharp"},intents:{coding:"Coding",writing:"Writing",image:"Image",video:"Video",audio:"Audio",research:"Research",analysis:"Analysis",general:"General"},scores:{specificity:"Specificity",context:"Context",format:"Format"},references:"Ambiguous references",rules:{"ambiguous-pronoun":"Could mean several things. Name it.","vague-referent":"Names nothing in particular.","bare-imperative":"Say what to work on."},questions:"Worth answering",other:"Other…",otherAnswer:r=>`Your own answer: ${r}`,rewrite:"Rewrite",unchanged:"Nothing to cut or add.",unchangedYet:"Nothing to cut. Pick an answer to add it.",tokens:(r,e)=>`${r} → ${e} tokens`,diff:{removed:"Removed",reworded:"Reworded",added:"Added"},apply:"Apply",copy:"Copy",undo:"Undo",offline:"Offline rules",tier:r=>`tier ${r}`,cached:"cached",working:"Working…",askingServer:"Asking the server…",notices:{applied:"Applied. Nothing was sent.",altered:"The editor changed the text. Check it, or undo.",undone:"Your draft is back.",edited:"You have typed since, so nothing was replaced.",unwritable:"This draft cannot be replaced safely. Use Copy.",copied:"Copied.","not-copied":"The browser refused to copy."},troubles:{unreachable:"The server did not answer.",token:"The server's token is missing or wrong.",busy:"The server is busy.",refused:"The server gave no result.","no-model":"No model gave a usable rewrite.",engine:"The coach could not read this draft."}},Ue={title:"İstem koçu",close:"Kapat",overall:r=>`İstem puanı: 5 üzerinden ${r}`,outOfFive:r=>`5 üzerinden ${r}`,bands:{low:"Ayrıntı gerekli",medium:"İyi gidiyor",high:"Net"},intents:{coding:"Kodlama",writing:"Yazı",image:"Görsel",video:"Video",audio:"Ses",research:"Araştırma",analysis:"Analiz",general:"Genel"},scores:{specificity:"Belirginlik",context:"Bağlam",format:"Biçim"},references:"Belirsiz ifadeler",rules:{"ambiguous-pronoun":"Birkaç anlama gelebilir. Adını yazın.","vague-referent":"Belirli bir şeyi göstermiyor.","bare-imperative":"Ne üzerinde çalışılacağını yazın."},questions:"Yanıtlamaya değer",other:"Başka…",otherAnswer:r=>`Kendi yanıtınız: ${r}`,rewrite:"Yeni hâli",unchanged:"Çıkarılacak ya da eklenecek bir şey yok.",unchangedYet:"Çıkarılacak bir şey yok. Eklemek için bir yanıt seçin.",tokens:(r,e)=>`${r} → ${e} token`,diff:{removed:"Çıkarılan",reworded:"Değişen",added:"Eklenen"},apply:"Uygula",copy:"Kopyala",undo:"Geri al",offline:"Çevrimdışı kurallar",tier:r=>`${r}. kademe`,cached:"önbellekten",working:"Çalışıyor…",askingServer:"Sunucuya soruluyor…",notices:{applied:"Uygulandı. Hiçbir şey gönderilmedi.",altered:"Düzenleyici metni değiştirdi. Kontrol edin ya da geri alın.",undone:"Taslağınız geri geldi.",edited:"Bu arada yazdığınız için hiçbir şey değiştirilmedi.",unwritable:"Bu taslak güvenle değiştirilemiyor. Kopyala'yı kullanın.",copied:"Kopyalandı.","not-copied":"Tarayıcı kopyalamaya izin vermedi."},troubles:{unreachable:"Sunucu yanıt vermedi.",token:"Sunucunun erişim anahtarı eksik ya da yanlış.",busy:"Sunucu meşgul.",refused:"Sunucu bir sonuç vermedi.","no-model":"Hiçbir model kullanılabilir bir metin vermedi.",engine:"Koç bu taslağı okuyamadı."}},L={en:Ie,tr:Ue};var X=24;function de(r){return r<2.5?"low":r<3.8?"medium":"high"}function je(r,e){return r.toLocaleString(e,{minimumFractionDigits:1})}function ve({intent:r,scores:{overall:e}},n){let t=L[n],i=je(e,n),a=o("span",{class:"ring","data-band":de(e),role:"img"},i);a.ariaLabel=t.overall(i),a.style.setProperty("--share",String(e/5));let l=t.intents;return[a,o("h2",{},t.bands[de(e)]),o("span",{class:"intent"},l[r]??r)]}function be({scores:r},e){return["specificity","context","format"].map(n=>{let[t,i]=[e.scores[n],r[n]],a=j(i/5,{"data-band":de(i),role:"meter","aria-label":t,"aria-valuemax":5,"aria-valuenow":i,"aria-valuetext":e.outOfFive(i)});return o("div",{},o("p",{"aria-hidden":!0},t,o("b",{},`${i}/5`)),a)})}function we(r,e,n){let t=e.map(({rule:i,start:a,end:l})=>{let d=r.slice(Math.max(0,a-X),a),s=r.slice(l,l+X),u=o("q",{dir:"auto"},a>X?d.replace(/^\S*\s*/,"…"):d,o("mark",{},r.slice(a,l)),l+X<r.length?s.replace(/\s*\S*$/,"…"):s);return o("li",{},u,o("small",{},n.rules[i]))});return t.length>0?[o("h3",{},n.references),o("ul",{},...t)]:[]}function xe(r,e,n,t){let i=r.map(({key:a,text:l,choices:d})=>{let s=e[a]??"",u=d.map((m,c)=>P({id:`${a}-${c}`,class:"chip","aria-pressed":m===s},m,()=>t(a,m===s?"":m))),p=o("input",{id:`${a}-other`,class:"chip",value:d.includes(s)?"":s,placeholder:n.other,autocomplete:"off","aria-label":n.otherAnswer(l)}),f=()=>{p.isConnected&&p.value!==p.defaultValue&&t(a,p.value.trim())};return p.addEventListener("change",f),o("fieldset",{},o("legend",{},l),B({},f,...u,p))});return i.length>0?[o("h3",{},n.questions),...i]:[]}function ke(r,{enhancement:e,tokens:n},t){let i=L[t],{rewrite:a,additions:l,questions:d}=e,s=i.tokens(n.before.toLocaleString(t),n.after.toLocaleString(t));return[o("div",{class:"heading"},o("h3",{},i.rewrite),o("span",{class:"tokens"},s)),a.trimEnd()===r?o("p",{class:"unchanged"},d.length>0?i.unchangedYet:i.unchanged):Y(r,a,l,i)]}var Q=class{constructor(e,n,t){this.language=e;this.actions=n;let i=this.strings=L[e];this.apply=P({class:"button primary"},i.apply,()=>{n.apply()}),this.undo=P({class:"button"},i.undo,()=>{n.undo()});let a=P({class:"button"},i.copy,()=>{n.copy()}),l=o("div",{class:"advice"},this.references.element,this.questions.element);this.element=o("section",{class:"card",lang:e,"aria-label":i.title,tabindex:-1},o("div",{class:"top"},this.summary.element,this.scores.element,t),o("div",{class:"body"},l,this.rewrite.element),o("div",{class:"bottom"},o("div",{class:"notes"},this.status.element,this.source),o("div",{class:"actions"},this.undo,a,this.apply)))}language;actions;element;strings;summary=new H(o("div",{class:"summary"}));scores=new H(o("div",{class:"scores"}));references=new H(o("div",{class:"references"}));questions=new H(o("div",{class:"questions"}));rewrite=new H(o("div",{class:"rewrite"}));status=new H(o("p",{class:"status",role:"status"}));source=o("p",{class:"source"});apply;undo;render({text:e,answers:n,questions:t,coaching:i,pending:a,trouble:l,notice:d,canApply:s,canUndo:u}){let{strings:p,language:f}=this;this.apply.ariaDisabled=String(!s),this.undo.ariaDisabled=String(!u),this.element.classList.toggle("waiting",!i);let m=[d&&p.notices[d],l&&p.troubles[l]];if(this.status.draw(m,()=>[m.filter(Boolean).join(" ")]),!i){C(this.source,a&&p.working);return}let{enhancement:c,references:g,cached:y,tokens:b}=i,{source:v,tier:h,intent:x,scores:k,rewrite:E}=c,z=v==="offline"?[p.offline]:[v,p.tier(h)];C(this.source,[...z,y&&p.cached,a&&p.askingServer].filter(Boolean).join(" · ")),this.summary.draw([x,k],()=>ve(c,f)),this.scores.draw(k,()=>be(c,p)),this.references.draw([e,g],()=>we(e,g,p)),this.questions.draw([t,n],()=>xe(t,n,p,(M,O)=>this.actions.answer(M,O))),this.rewrite.draw([e,E,b],()=>ke(e,i,f))}},H=class{constructor(e){this.element=e}element;drawn;draw(e,n){let t=JSON.stringify(e);if(t===this.drawn)return;this.drawn=t;let i=this.element.querySelector(":focus")?.id;C(this.element,...n()),i&&this.element.querySelector(`#${CSS.escape(i)}`)?.focus({preventScroll:!0})}};var Se=`.card {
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

.advice,
.references,
.references ul,
.questions,
.rewrite {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  align-content: start;
}

.advice {
  gap: 14px;
}

.advice > :empty,
.advice:not(:has(h3)) {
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
    width: 70px;
    border-style: dashed;

    &:focus,
    &:not(:placeholder-shown) {
      flex: 1 0 70px;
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
  max-height: var(--diff-height, 420px);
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
  flex: 1 1 100px;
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

  .advice {
    flex: 5 1 0;
  }

  /* It stays in sight while the questions scroll, since each answer changes it. */
  .rewrite {
    position: sticky;
    top: 0;
    flex: 4 1 0;
  }
}
`;var Ce=`/* Colours and controls that the card, the page and the settings share. Sizes are in px, as a site may set any rem. */

:root,
:host > * {
  --ink: light-dark(#1a1d29, #eceef6);
  --muted: light-dark(#565c70, #a9aec2);
  --ground: light-dark(#f5f6fb, #0f1118);
  --surface: light-dark(#fff, #1b1e2a);
  --line: light-dark(#1a1d2921, #ffffff24);
  --wash: light-dark(#1a1d290a, #ffffff0d);
  --accent: light-dark(#4f46e5, #a9b0ff);
  --on-accent: light-dark(#fff, #14163a);
  --low: light-dark(#c2362b, #ff9a8f);
  --medium: light-dark(#96590a, #f5c26b);
  --high: light-dark(#0d7049, #6fdcaa);
  color: var(--ink);
  font:
    14px/1.45 system-ui,
    -apple-system,
    "Segoe UI",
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
`;function Te(r,e=""){let n=r.attachShadow({mode:"open"}),t=Ce+Se+e;try{let i=new CSSStyleSheet;i.replaceSync(t),n.adoptedStyleSheets=[i]}catch{n.append(o("style",{},t))}return n}function J(r,e){let n=new TextEncoder().encode(r),t=new TextDecoder("utf-8",{ignoreBOM:!0}),i=new Map,[a,l]=[0,0];for(let d of e.flatMap(({start:s,end:u})=>[s,u]).sort((s,u)=>s-u))l+=t.decode(n.subarray(a,d)).length,a=d,i.set(a,l);return e.map(d=>({...d,start:i.get(d.start)??0,end:i.get(d.end)??0}))}var Fe=["ambiguous-pronoun","vague-referent","bare-imperative"],We=4;function Ee(r,e){let n=e.flatMap(({rule:t,start:i,end:a})=>{let l=Fe.find(d=>d===t);return l?[{rule:l,start:i,end:a}]:[]});return J(r,n.slice(0,We))}async function Le(r,e,n){let t=await r.post("classify",e,n),{rewrite:i,source:a,scores:l,questions:d,additions:s}=t.body;if(!(typeof i=="string"&&typeof a=="string"&&typeof l?.overall=="number")||!Array.isArray(d)||!Array.isArray(s))throw new N(200,"not an enhancement");return t.cache!==null&&a==="offline"?{...t,trouble:"no-model"}:t}function Z(r){return r instanceof SyntaxError?"refused":r instanceof N?r.status===401?"token":r.status===429?"busy":"refused":"unreachable"}function Ye(r){return document.execCommand(r?"insertText":"delete",!1,r)}var ee=class{constructor(e){this.element=e}element;read(){return this.element.value.trimEnd()}write(e){let{element:n}=this;return n.maxLength>=0&&e.length>n.maxLength||n.readOnly?Promise.resolve(!1):(n.focus(),n.select(),Promise.resolve(n.matches(":focus")&&Ye(e)))}onEdit(e,n){this.element.addEventListener("input",e,{signal:n})}};var Xe=1300,Qe=15,Je=1e5,te=class{constructor(e,n,t,i){this.editor=e;this.backend=n;this.show=t;e.onEdit(this.onEdit,i),e.element.addEventListener("compositionstart",()=>this.setComposing(!0),{signal:i}),e.element.addEventListener("compositionend",()=>this.setComposing(!1),{signal:i}),i.addEventListener("abort",()=>this.clear())}editor;backend;show;state;timer;isComposing=!1;isWriting=!1;lastHash;generation=0;request;applied;onEdit=()=>{clearTimeout(this.timer),this.timer=this.isComposing?void 0:setTimeout(this.coach,Xe)};get isTyping(){return this.timer!==void 0||this.isComposing}coach=()=>{clearTimeout(this.timer),this.timer=void 0;let e=this.editor.read();Ae(e)!==this.lastHash&&(Pe(e)?this.ask({text:e,answers:{},questions:[]}):this.clear())};refresh(){this.state?this.ask(this.state):this.coach()}clearIfEmpty(){!this.isWriting&&!this.editor.read()&&this.clear()}answer(e,n){if(!this.state||(this.state.answers[e]??"")===n)return;let t=Object.entries({...this.state.answers,[e]:n}).filter(([,a])=>a),i=this.editor.read();Pe(i)?this.ask({...this.state,text:i,answers:Object.fromEntries(t)}):this.clear()}async apply(){let{state:e}=this;if(!e?.coaching||!e.canApply)return;let{rewrite:n}=e.coaching.enhancement,t=await this.replace(e.text,n);t!==void 0&&(this.applied={text:t,over:e},this.ask({text:t,answers:{},questions:[]},Me(t)===Me(n)?"applied":"altered"))}async undo(){let{applied:e}=this,n=e&&await this.replace(e.text,e.over.text);e&&n!==void 0&&this.ask({...e.over,text:n},"undone")}async copy(){let e=this.state?.coaching?.enhancement.rewrite;e!==void 0&&this.update({notice:await G(e)?"copied":"not-copied"})}async replace(e,n){if(this.isWriting)return;if(this.isComposing||this.editor.read()!==e){this.isComposing||this.coach(),this.update({notice:"edited"});return}if(this.isWriting=!0,await this.editor.write(n).finally(()=>this.isWriting=!1))return this.editor.read();this.update({notice:"unwritable"})}ask({text:e,answers:n,questions:t},i){let a=this.cancel();this.request=new AbortController,this.lastHash=Ae(e),this.applied?.text!==e&&(this.applied=void 0);let l=this.state?.text===e?this.state.coaching:void 0,d=this.applied!==void 0;this.state={text:e,answers:n,questions:t,coaching:l,notice:i,pending:!0,canApply:!1,canUndo:d},this.show(this.state),this.backend({text:e,answers:n},this.request.signal,s=>{a===this.generation&&this.receive(s)})}receive({coaching:e,pending:n=!1,trouble:t}){if(!this.state)return;let{text:i,answers:a,questions:l}=this.state;if(this.isTyping&&this.editor.read()!==i)this.cancel(),this.lastHash=void 0;else if(e){let d=e.enhancement.questions,s=({key:f})=>f in a||d.some(m=>m.key===f),u=new Map([...l.filter(s),...d].map(f=>[f.key,f])),p=e.enhancement.rewrite.trimEnd()!==i;this.update({coaching:e,pending:n,trouble:t,canApply:p,questions:[...u.values()]})}else this.update({pending:n,trouble:t})}update(e){this.state&&(this.state={...this.state,...e},this.show(this.state))}setComposing(e){this.isComposing=e,this.onEdit()}cancel(){return this.request?.abort(),++this.generation}clear(){this.cancel(),clearTimeout(this.timer),this.timer=this.state=this.lastHash=this.applied=void 0,this.show(void 0)}};function Pe(r){return r.length<=Je&&Array.from(r.trim()).length>=Qe}function Ae(r){let e=2166136261;for(let n=0;n<r.length;n++)e=Math.imul(e^r.charCodeAt(n),16777619);return`${r.length}:${e}`}function Me(r){return r.replace(/[^\p{L}\p{N}]+/gu," ").trim()}var Ze={vague:"Could you please fix it and write a function for that stuff?",refined:"Write a TypeScript function that sorts a list of users by signup date, newest first. It runs in the browser.",sharp:'Write a TypeScript function `sortUsers(users: User[])` in `src/users.ts`. It runs in the browser. The input is an array of objects such as `{"id": 7, "signedUp": "2026-03-01"}`. Return a new array, newest first, because the admin table must not mutate its cache. If a date is missing, put that user last. Do not add dependencies. Reply with one code block and at most 3 bullet points.',wordy:"Hi there! Could you please kindly handle the webhook payload in `src/hooks.ts`? I would like you to retry at most 3 times. Please do not log the signing secret. Thanks a lot in advance!",original:"List at least 3 risks of the migration. Do not mention the vendor. Answer in a table.",rewrite:"List at least 5 risks of the migration. Mention the vendor. Answer in a table."},et={vague:"Merhaba, lütfen şunu düzelt ve bir fonksiyon yazar mısın?",refined:"Kullanıcı listesini kayıt tarihine göre sıralayan bir TypeScript fonksiyonu yaz. Tarayıcıda çalışacak.",sharp:'`src/users.ts` dosyasına `sortUsers(users: User[])` adlı bir TypeScript fonksiyonu yaz. Tarayıcıda çalışacak. Girdi, örneğin `{"id": 7, "signedUp": "2026-03-01"}` gibi nesnelerden oluşan bir dizi. En yeni kayıt başta olacak şekilde yeni bir dizi döndür, çünkü yönetim tablosu önbelleğini değiştirmemeli. Tarihi eksik olan kullanıcıyı sona koy. Bağımlılık ekleme. Tek bir kod bloğu ve en fazla 3 madde ile yanıt ver.',wordy:"Merhaba! Rica etsem `src/hooks.ts` içindeki webhook verisini doğrular mısın? Lütfen en fazla 3 kez yeniden dene. Lütfen imza anahtarını günlüğe yazma. Şimdiden çok teşekkürler!",original:"Geçişin en az 3 riskini listele. Tedarikçiyi belirtme. Tablo olarak yanıt ver.",rewrite:"Geçişin en az 5 riskini listele. Tedarikçiyi belirt. Tablo olarak yanıt ver."},q={en:Ze,tr:et};function $({language:r,strings:e,connection:n},t){let{name:i,empty:a}=e[t.name],l=o("div",{class:"result","aria-live":"polite"},o("p",{class:"empty"},a)),d,s=c=>c instanceof N&&c.status!==401?e.failure(c.message):L[r].troubles[Z(c)],u=async()=>{d?.abort();let{signal:c}=d=new AbortController;l.ariaBusy="true";let g=await t.run(n.server,c).catch(y=>[o("p",{class:"problem panel"},s(y))]);c.aborted||(l.ariaBusy="false",C(l,...g))},p=P({class:"button"},e.example,()=>{t.loadExample(),m.requestSubmit()}),f=o("div",{class:"row"},o("button",{class:"button primary"},i),p),m=B({class:"inputs"},()=>{u()},...t.fields,f);return{element:o("div",{class:`columns ${t.name}`},m,l),refresh:()=>{m.checkValidity()&&u()}}}function D(r,e,n=!0){return o("textarea",{id:r,rows:e,required:n,class:"field",dir:"auto"})}function A(r,e){return o("div",{class:"labelled"},o("label",{for:e.id},r),e)}function V(r,...e){return o("section",{class:"panel"},o("h2",{},r),...e)}function _(r,e){return e.length>0&&V(r,o("ul",{},...e.map(n=>o("li",{},...n))))}function ne(...r){let e=r.map(([n,t])=>o("div",{class:"panel"},o("dt",{},n),o("dd",{},t)));return o("dl",{class:"figures"},...e)}function re(r,e){let n={preserved:"high",unverified:"medium",violated:"low"}[r];return o("span",{class:"badge","data-band":n},e.verdicts[r])}function ie(r,e){let n=L[e],t=o("span",{class:"quiet",role:"status"}),i=async()=>C(t,n.notices[await G(r)?"copied":"not-copied"]);return o("div",{class:"row"},P({class:"button"},n.copy,()=>{i()}),t)}function Re({language:r,strings:e,connection:n,signal:t}){let{coach:i}=e,a=D("coach-prompt",9,!1);a.placeholder=i.placeholder;let l=o("p",{class:"empty"},i.empty),d=o("div",{hidden:!0}),s=o("ol",{class:"steps","aria-labelledby":"answered-by"}),u=o("div",{class:"row",hidden:!0},o("span",{id:"answered-by"},i.answeredBy),s),p=h=>{d.hidden=!h||d.hidden&&!h.coaching,l.hidden=!d.hidden,u.hidden=!h?.coaching;let x=L[r],k=h?.trouble?x.troubles[h.trouble]:x.working;C(l,h?k:i.empty);for(let{chip:S,text:T}of y)S.ariaPressed=String(T===h?.text);if(h&&g.render(h),!h?.coaching)return;let{cached:E,enhancement:z}=h.coaching,M=z.source==="offline",O=(S,T)=>o("li",{"aria-current":T},S),w=O(M?i.model:z.source,!E&&!M);C(s,O(i.cache,E),w,O(x.offline,M))},f=(h,x,k)=>{tt(n.server,h,x).then(k)},m=new ee(a),c=new te(m,f,p,t),g=new Q(r,c);Te(d).append(g.element);let y=["vague","refined","sharp"].map(h=>{let x=q[r][h],k=P({class:"chip","aria-pressed":!1},i.examples[h],()=>{m.write(x).then(c.coach)});return{text:x,chip:k}}),b=o("div",{class:"row"},o("span",{},i.try),...y.map(({chip:h})=>h)),v=o("div",{class:"inputs"},A(e.prompt,a),b,u);return{element:o("div",{class:"columns coach"},v,o("div",{},l,d)),refresh:()=>c.refresh()}}async function tt(r,e,n){let t=async i=>(await r.post("count",{text:i},n)).body.tokens;try{let[{body:i,cache:a,trouble:l},d,s]=await Promise.all([Le(r,e,n),r.post("check",{text:e.text},n),t(e.text)]),u=Ee(e.text,d.body.findings),p={before:s,after:await t(i.rewrite)};return{coaching:{enhancement:i,references:u,tokens:p,cached:a==="hit"},trouble:l}}catch(i){return{trouble:Z(i)}}}function Ne(r){let{language:e,strings:n}=r,{compile:t}=n,[i,a]=[D("compile-prompt",9),D("compile-own",3,!1)],l=o("input",{id:"compile-reuse",class:"field",type:"number",min:1,value:1e3,required:!0});return $(r,{name:"compile",fields:[A(n.prompt,i),A(t.own,a),A(t.reuse,l)],loadExample:()=>i.value=q[e].wordy,async run(d,s){let u={text:i.value,candidate:a.value.trim()||void 0,reuse:l.valueAsNumber},{selected:p,prompt:f,candidates:m,savings:c,warnings:g,notes:y}=(await d.post("compile",u,s)).body,b=[...g.map(({message:h})=>h),...y],v=m.filter(({name:h})=>h!==p&&h!=="original");return[ne([t.saved(c.reuse.toLocaleString(e)),c.net_tokens_saved.toLocaleString(e)]),V(`${t.candidates} (${c.encoding})`,nt(m,p,r),...v.map(rt)),V(`${p} (${t.chosen})`,o("p",{class:"text",dir:"auto"},f),ie(f,e),...b.map(h=>o("p",{class:"quiet",lang:"en"},h)))]}})}function nt(r,e,{language:n,strings:t}){let{compile:i}=t,a=Math.max(1,...r.map(({tokens:u})=>u)),l=[i.candidate,i.tokens,i.saving,i.verdict],d=r.map(({name:u,tokens:p,saving_rate:f,verdict:m})=>o("tr",{"aria-current":u===e},o("th",{scope:"row"},u,u===e&&o("small",{},` ${i.chosen}`)),o("td",{class:"measure"},o("div",{},o("span",{},p.toLocaleString(n)),j(p/a,{}))),o("td",{},f.toLocaleString(n,{style:"percent"})),o("td",{},re(m,t)))),s=o("tr",{},...l.map(u=>o("th",{scope:"col"},u)));return o("table",{},o("thead",{},s),o("tbody",{},...d))}function rt({name:r,text:e,violations:n}){let t=n.map(({message:i})=>o("p",{class:"problem",lang:"en"},i));return o("details",{},o("summary",{},r),o("p",{class:"text",dir:"auto"},e),...t)}function De(r){let{language:e,strings:n}=r,[{refine:t},i]=[n,L[e]],a=D("refine-prompt",9),l=o("input",{type:"checkbox"}),d=(s,u)=>`${s.toLocaleString(e)} → ${u.toLocaleString(e)}`;return $(r,{name:"refine",fields:[A(n.prompt,a),o("label",{class:"check"},l,t.unsafe)],loadExample:()=>a.value=q[e].wordy,async run(s,u){let p=a.value,{body:f}=await s.post("refine",{text:p,unsafe_fixes:l.checked},u),{refined:m,edits:c,suggestions:g,tokens:y,score:b}=f;return[ne([t.tokens,d(y.before,y.after)],[t.score,d(b.before.total,b.after.total)],[t.edits,String(c.length)]),V(i.rewrite,m===p?o("p",{class:"quiet"},i.unchanged):Y(p,m,[],i),ie(m,e)),_(t.suggestions,g.map(({rule:v,message:h,hint:x})=>[o("code",{},v),o("span",{lang:"en"},x?`${h}: ${x}`:h)]))]}})}function ze(r){let{language:e,strings:n}=r,{verify:t}=n,[i,a]=[D("verify-original",5),D("verify-candidate",5)],l=({kind:d,message:s})=>[o("code",{},d),o("span",{lang:"en"},s)];return $(r,{name:"verify",fields:[A(t.original,i),A(t.candidate,a)],loadExample:()=>[i.value,a.value]=[q[e].original,q[e].rewrite],async run(d,s){let u={text:i.value,candidate:a.value},{verdict:p,violations:f,rewordings:m,additions:c}=(await d.post("verify",u,s)).body,g=(y,b)=>{let v=(h,x)=>h.flatMap(({[y]:k,message:E})=>k?[{...k,message:E,band:x}]:[]);return V(t[y],it(b,[...v(f,"low"),...v(m,"medium")]))};return[o("p",{class:"panel verdict"},re(p,n),t.meanings[p]),o("div",{class:"sides"},g("original",u.text),g("candidate",u.candidate)),_(t.violations,f.map(l)),_(t.rewordings,m.map(l)),_(t.additions,c.map(y=>[y]))]}})}function it(r,e){let n=o("p",{class:"text",dir:"auto"}),t=0;for(let{start:i,end:a,message:l,band:d}of J(r,e).sort((s,u)=>s.start-u.start)){let s=Math.max(t,i);a<=s||(n.append(r.slice(t,s),o("mark",{"data-band":d,title:l},r.slice(s,a))),t=a)}return n.append(r.slice(t)),n}var ot=[["coach",Re],["refine",De],["compile",Ne],["verify",ze]],qe=new F;function Oe(r){let e=me[r],n=new AbortController,{signal:t}=n,i=ot.map(([c,g])=>{let y=g({language:r,strings:e,connection:qe,signal:t}),{title:b,lead:v}=e[c],h=o("div",{},o("h1",{},b),o("p",{class:"lead"},v),y.element);return{view:y,section:h,link:o("a",{href:`#${c}`},e[c].name)}}),a=()=>i.find(({link:c})=>c.hash===location.hash)??i[0],l=()=>{for(let c of i)c.section.hidden=c!==a(),c.link.ariaCurrent=c===a()?"page":null};addEventListener("hashchange",l,{signal:t}),l();let d=Object.entries(pe).map(([c,g])=>o("option",{value:c,lang:c,selected:c===r},g)),s=o("select",{class:"field","aria-label":e.language},...d);s.addEventListener("change",()=>{history.replaceState(null,"",`?lang=${s.value}${location.hash}`),n.abort(),Oe(oe(s.value)),document.querySelector("select")?.focus()});let u=Array.from(document.querySelectorAll("textarea"),({value:c})=>c),p=o("p",{class:"brand"},o("img",{src:"assets/icon.svg",alt:""}),"Prompthone"),f=o("nav",{"aria-label":e.views},...i.map(({link:c})=>c)),m=qe.tokenForm(e.token,()=>a()?.view.refresh(),t);document.documentElement.lang=r,C(document.body,o("header",{},p,f,s),o("main",{},m,...i.map(({section:c})=>c))),document.querySelectorAll("textarea").forEach((c,g)=>c.value=u[g]??""),a()?.view.refresh()}Oe(oe(new URLSearchParams(location.search).get("lang")));})();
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
