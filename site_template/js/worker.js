// The worker that serves all of a page's labs.
import { serve } from "./boot.js";

serve((pyodide) => pyodide.pyimport("bayes_core.worker").respond);
