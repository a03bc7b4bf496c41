// re2js, as a script of its own: it is twice the size of the rest of the workers' code.
import { RE2JS, RE2JSSyntaxException } from "re2js";

Object.assign(self, { re2: { RE2JS, RE2JSSyntaxException } });
