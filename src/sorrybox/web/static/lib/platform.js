/** Whether this page is the offline app, which has the service to itself and no server. */
export const isApp = "app" in document.documentElement.dataset;
