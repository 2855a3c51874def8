/**
 * One request to bayes_core.worker, and its reply.
 * @param {import("../python.js").Python} python
 * @param {object} request
 */
export const ask = async (python, request) => JSON.parse(await python.call(JSON.stringify(request)));
