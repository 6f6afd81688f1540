// For the screens that only the stock app has. One that can be embedded calls `this.app`.
import { stockApp } from '../stock-app.js';

export const { toast, toastError, announce } = stockApp;
