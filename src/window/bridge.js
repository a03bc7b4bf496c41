// Runs before the page, and makes up for what WebKitGTK does not pass between it and the window.
// The page knows nothing of it. opening.c has the same two types.
{
  const FOLDER_TYPE = "inode/directory";
  const DROP_TYPE = "application/x-fermata-drop";
  const { click, showPicker } = HTMLInputElement.prototype;

  // WebKit collects an input that nothing refers to, even while its dialog is open.
  const held = {};

  // The window is not told that an input wants a folder, but it is told what an input accepts.
  const mark = (input) => {
    if (input.webkitdirectory) input.accept = FOLDER_TYPE;
  };
  const marking = (open) =>
    function () {
      if (this.type === "file") held.input = this;
      mark(this);
      open.call(this);
    };
  addEventListener("click", (event) => mark(event.composedPath()[0]), { capture: true });
  // An input outside the document sends no event to that listener.
  HTMLInputElement.prototype.click = marking(click);
  HTMLInputElement.prototype.showPicker = marking(showPicker);

  const dispatch = (type, files) => {
    const dataTransfer = new DataTransfer();
    for (const file of files) dataTransfer.items.add(file);
    const event = new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true });
    document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.dispatchEvent(event);
  };

  window.fermataWindow = {
    /** Before the drop, a page can only ask whether there are files, so any file will do. */
    hover: (type) => dispatch(type, [new File([], "")]),

    /** The window answers this input with what was dropped, and shows no dialog. */
    drop({ hasFolder }) {
      const input = document.createElement("input");
      input.type = "file";
      input.multiple = true;
      input.webkitdirectory = hasFolder;
      input.accept = DROP_TYPE;
      input.addEventListener("change", () => dispatch("drop", input.files));
      held.input = input;
      click.call(input);
    },
  };
}
