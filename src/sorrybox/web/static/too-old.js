/**
 * Tells a browser that is too old for the page so. Such a browser can't load the page's modules, so this
 * script stands alone, in the JavaScript of 2009. eslint.config.js holds the rest to the same floor.
 */
(function () {
  var OLDEST = { safari: "15.4", chrome: "108", firefox: "121" };

  function isNewEnough() {
    return (
      "structuredClone" in window &&
      "HTMLDialogElement" in window &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("height", "1dvh")
    );
  }

  /** @param {string} name @param {(content: any) => void} use */
  function readLocale(name, use) {
    var request = new XMLHttpRequest();
    request.onload = function () {
      use(JSON.parse(request.responseText));
    };
    request.open("GET", "locales/" + name + ".json");
    request.send();
  }

  /** @param {Record<string, string>} phrases */
  function tell(phrases) {
    var note = document.createElement("p");
    note.className = "card notice";
    note.setAttribute("role", "alert");
    note.textContent = phrases["browser.too_old"].replace(/\{\{(\w+)\}\}/g, function (_, browser) {
      return OLDEST[/** @type {keyof typeof OLDEST} */ (browser)];
    });
    document.body.insertBefore(note, document.body.firstChild);
  }

  function chosenLanguage() {
    try {
      return String(JSON.parse(localStorage.getItem("sorrybox.language") || "{}").value);
    } catch (_) {
      return "";
    }
  }

  if (isNewEnough()) return;
  document.documentElement.setAttribute("data-too-old", "");
  readLocale("index", function (offered) {
    var wanted = [chosenLanguage(), navigator.language, navigator.language.split("-")[0], "en"];
    var language = wanted.filter(function (code) {
      return typeof offered[code] === "string";
    })[0];
    document.documentElement.lang = language;
    readLocale(language, tell);
  });
})();
