// Says what is wrong if the page cannot start. The app takes the message's place once it does.

{
  /** @param {string} cause */
  const explain = (cause) => {
    const message = document.getElementById("boot");
    message?.setAttribute("role", "alert");
    message?.replaceChildren(cause);
  };

  if (location.protocol === "file:") {
    explain(
      "Browsers do not run WebAssembly from a file:// address. Serve this folder instead: " +
        "run “python3 -m http.server” in it, and open http://localhost:8000.",
    );
  } else if (typeof WebAssembly !== "object") {
    explain(
      "Tracelight needs WebAssembly, which this browser lacks or has turned off. " +
        "Allow it for this site, or use a current Firefox, Chrome or Safari.",
    );
  } else {
    const incomplete = () =>
      explain("A part of the page could not be loaded. Check the connection, and reload.");
    addEventListener("error", incomplete, true);
    addEventListener("unhandledrejection", incomplete);
  }
}
