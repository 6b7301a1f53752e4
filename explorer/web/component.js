/** The entry point on the Streamlit page. */

import { LiveStage } from "./live.js";
import { Preview } from "./preview.js";

export const KINDS = { stage: LiveStage, preview: Preview };
